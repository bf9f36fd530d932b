#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

std::string_view name(AiState state) {
  switch (state) {
    case AiState::Chase: return "chase";
    case AiState::Attack: return "attack";
    default: return "idle";
  }
}

}  // namespace tickcheck::reference
