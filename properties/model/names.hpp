// The names that files and messages use for the model's enums.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "support/enum_names.hpp"
#include "tickcheck/greeting.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck {

enum class Verdict;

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

}  // namespace tickcheck
