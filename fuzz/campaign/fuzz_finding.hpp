// A campaign's finding. Its file is an ordinary finding, with one more key.
#pragma once

#include <string>
#include <string_view>

#include "tickcheck/check.hpp"

namespace tickcheck {

struct FuzzFinding {
  Finding finding;     // its property is the target's name, unless the target runs properties
  std::string target;  // empty if the file is not from a campaign
  std::string input;   // empty if the finding's scenarios are all that it takes
  std::string report;  // of a sanitizer or of libFuzzer
  bool shrunk = false;
  std::string grown_from;        // the fingerprint of a level or a capture, or empty
  bool traces_left_out = false;  // they were all there, but too large to pass on

  // Whether only the fuzzer can run it again.
  bool needs_fuzzer() const;
  // Whether the engine crashed, hung or gave no sound trace. It does that under every property.
  bool is_unjudged() const;
};

// For a failure that no property judged. It has the input's world, or else an empty one.
FuzzFinding finding_of_input(std::string_view target, std::string input, Violation violation);

// The same for all findings of one fault, as far as can be told, such as "no-tunneling-crossed-wall".
std::string cause_of(const FuzzFinding& found);

// Throws InputError.
FuzzFinding parse_fuzz_finding(std::string_view text, std::string_view source);
// Traces of more than about 40 MB are left out.
std::string format_fuzz_finding(const FuzzFinding& found);

// Short, and the same on every machine.
std::string fingerprint(std::string_view text);

}  // namespace tickcheck
