#include "targets/target.hpp"

namespace tickcheck::fuzz {
namespace {

Outcome failed_outcome(std::string kind, std::string message) {
  return {.reach = Reach::Exercised,
          .finding = Finding{.violation = {.kind = std::move(kind), .message = std::move(message)}}};
}

}  // namespace

Outcome Target::attempt(std::string_view input, Guide& guide) {
  try {
    return run(input, guide);
  } catch (const EngineUnusable&) {
    throw;
  } catch (const Failure& failure) {
    return failed_outcome(failure.kind(), failure.what());
  } catch (const std::exception& error) {
    return failed_outcome("exception", std::string("an exception that is not documented: ") + error.what());
  }
}

std::string Target::cross(std::string_view first, std::string_view second, Dice& dice) const {
  std::string child(first.substr(0, dice.bits() % (first.size() + 1)));
  return child.append(second.substr(dice.bits() % (second.size() + 1)));
}

std::optional<std::string> Target::simplify(std::string_view input, const Accept& accept) const {
  std::string best(input);
  for (std::size_t length = (best.size() + 1) / 2; length > 0; length = length > 8 ? length / 2 : length - 1) {
    for (std::size_t at = 0; at + length <= best.size();) {
      std::string shorter = std::string(best).erase(at, length);
      if (accept(shorter)) {
        best = std::move(shorter);
      } else {
        at += length;
      }
    }
  }
  return best.size() < input.size() ? std::optional(best) : std::nullopt;
}

}  // namespace tickcheck::fuzz
