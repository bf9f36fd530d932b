// The names that files and messages use for the model's enums.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "tickcheck/check.hpp"

namespace tickcheck {

// In the order of the enumerators.
template <typename Enum>
std::span<const std::string_view> names_of();

template <>
std::span<const std::string_view> names_of<Feature>();
template <>
std::span<const std::string_view> names_of<Kind>();
template <>
std::span<const std::string_view> names_of<Action>();
template <>
std::span<const std::string_view> names_of<EventType>();
template <>
std::span<const std::string_view> names_of<ClockKind>();
template <>
std::span<const std::string_view> names_of<RenderKind>();
template <>
std::span<const std::string_view> names_of<Verdict>();

template <typename Enum>
std::string_view name_of(Enum value) {
  return names_of<Enum>()[static_cast<std::size_t>(value)];
}

template <typename Enum>
std::optional<Enum> named(std::string_view name) {
  const auto names = names_of<Enum>();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace tickcheck
