// Walks through a JSON text, value by value, and knows the line, column and path of each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/json_tokens.hpp"

namespace tickcheck {

// Every error is an InputError of the form "SOURCE:LINE:COLUMN: PATH: CAUSE". A fault in the syntax is reported only
// once the walk gets there, so the first error in the text is the one that the user sees.
class JsonReader {
 public:
  // Both texts must outlive the reader. `first_line` is the line of the source on which `text` starts.
  JsonReader(std::string_view text, std::string_view source, std::size_t first_line = 1);

  void begin_object() { open('{', "an object"); }
  // None at the end of the object. The key lasts until the next string is read.
  std::optional<std::string_view> next_key();
  void begin_array() { open('[', "an array"); }
  // False at the end of the array.
  bool next_item();

  // Also NaN and Infinity, as the common languages print them.
  double number();
  // Also one that is written as 3.0 or 1e3. The bounds are within 2^53.
  std::int64_t integer(std::int64_t low, std::int64_t high);
  std::uint64_t unsigned_integer();
  bool boolean();
  // It lasts until the next string is read.
  std::string_view string();
  // Passes over the next value if it is null.
  bool take_null();
  void skip_value();
  // Checks that nothing follows the document.
  void finish();

  // The first character of the next value, or 0 if no valid one follows.
  char peek();
  // Goes into the next value along a path such as "bodies[3].box", as far as that exists.
  bool descend(std::string_view path);

  // Blames the value or key that was last begun, or the object or array that has just ended.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view wanted);

  // If set, it gets a message for each unknown name that is passed over though it is close to a known one.
  std::vector<std::string>* slips = nullptr;

 private:
  struct Level {
    std::size_t start;
    std::size_t count;     // of the items or keys begun so far
    std::string_view key;  // as written
    bool is_object;
    bool in_value;
  };

  bool is_past_tokens() const { return next_ == tokens_.ends.size(); }
  bool is_at_null() { return peek() == 'n' && text_[at_ + 1] == 'u'; }  // and not at `nan`
  void find_next();
  std::string_view take();
  void open(char bracket, std::string_view what);
  bool next_in(char closing);
  std::string path() const;
  std::string describe_next() const;

  std::string_view text_;
  std::string_view source_;
  std::size_t first_line_;
  JsonTokens tokens_;
  bool has_escapes_;
  std::size_t next_ = 0;  // the index of the next token
  std::size_t at_ = 0;    // where that token starts in the text
  std::size_t blamed_ = 0;
  std::size_t depth_ = 0;
  std::array<Level, max_json_depth> levels_;
  std::string unescaped_;
};

}  // namespace tickcheck
