#include "search/assignment.hpp"

#include <filesystem>
#include <utility>

#include "campaign/inputs.hpp"
#include "support/files.hpp"

extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();  // NOLINT(bugprone-reserved-identifier)

namespace tickcheck::fuzz {

std::optional<FuzzFinding> Assignment::finding_of(std::string_view input, const Outcome& outcome) const {
  if (!outcome.finding) return std::nullopt;
  if (!outcome.finding->scenarios.empty()) return FuzzFinding{.finding = *outcome.finding, .target = name};
  return finding_of_input(name, std::string(input), outcome.finding->violation);
}

std::vector<std::string> Assignment::starting_inputs() const {
  std::vector<std::string> inputs = target.examples();
  const std::string path = std::filesystem::read_symlink("/proc/self/exe").string() + ".seeds/" + name + ".seeds";
  if (!takes_seeds || !std::filesystem::exists(path)) return inputs;
  for (std::string& input : parse_seeds(read_text(path), path)) inputs.push_back(std::move(input));
  return inputs;
}

bool is_sanitized() { return &__lsan_do_recoverable_leak_check != nullptr; }

bool has_leaked() { return is_sanitized() && __lsan_do_recoverable_leak_check() != 0; }

}  // namespace tickcheck::fuzz
