#pragma once

#include <string>

#include "tickcheck/errors.hpp"

namespace tickcheck {

// The message of the InputError that `action` throws, or "accepted".
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace tickcheck
