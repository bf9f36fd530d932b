#include "targets/target.hpp"

#include "runner/shrink_loop.hpp"

namespace tickcheck::fuzz {
namespace {

// Shrinks bytes by cutting out a half, then a quarter, and so on down to each single byte.
struct ByteCuts {
  struct Cut {
    std::size_t at;
    std::size_t length;

    void operator()(std::string& bytes) const { bytes.erase(at, length); }
  };

  static std::vector<Cut> edits(const std::string& bytes) {
    std::vector<Cut> cuts;
    for (std::size_t length = (bytes.size() + 1) / 2; length > 0; length = length > 8 ? length / 2 : length - 1) {
      for (std::size_t at = 0; at + length <= bytes.size(); at += length) cuts.push_back({at, length});
    }
    return cuts;
  }
  static std::size_t complexity(const std::string& bytes) { return bytes.size(); }
  static bool allow(const std::string& /*bytes*/) { return true; }
  static bool starts_over(std::size_t before, std::size_t after) { return after <= before - before / 4; }
};

}  // namespace

Outcome failed_outcome(std::string kind, std::string message) {
  return {.status = CaseStatus::Exercised,
          .finding = Finding{.violation = {.kind = std::move(kind), .message = std::move(message)}}};
}

Outcome Target::attempt_loaded(std::string_view input, Guide& guide) {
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

std::string Target::simplify(std::string_view input, const Accept& accept) const {
  return shrink_greedily(std::string(input), ByteCuts{}, accept, [] { return true; });
}

}  // namespace tickcheck::fuzz
