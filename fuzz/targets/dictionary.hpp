// The words that libFuzzer puts into a reader's inputs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickcheck::fuzz {

// Each name in the examples and in `more_words`, bare and as a key of their kind of file; and the numbers, escapes and
// marks at which readers go wrong.
std::vector<std::string> dictionary_of(const std::vector<std::string>& examples, std::string_view more_words);

// As libFuzzer's -dict reads it.
std::string format_dictionary(const std::vector<std::string>& words);

}  // namespace tickcheck::fuzz
