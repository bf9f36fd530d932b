// The names that enumerators have in files and messages.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace tickcheck {

// In the order of the enumerators. Each enumeration specialises it.
template <typename Enum>
std::span<const std::string_view> names_of();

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
