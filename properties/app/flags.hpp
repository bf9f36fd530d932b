// The flags and files that one command takes. Values are stored through the references when parsing.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace tickcheck {

// `name` is such as "--out" or "-o,--output", and `value` is what the help calls its value, such as "DIR".
struct FlagText {
  std::string name;
  std::string value;
  std::string help;
};

class Flags {
 public:
  using Handler = std::function<void(const std::string& value)>;

  Flags(const std::string& usage_name, const std::string& summary);
  ~Flags();

  void toggle(const std::string& name, const std::string& help, bool& target);
  // An InputError from a handler gets the flag's name put before it.
  void once(const FlagText& flag, const Handler& handle);
  void repeated(const FlagText& flag, const Handler& handle);
  void text(const FlagText& flag, std::string& target);

  void file(const std::string& name, const std::string& help, std::string& target);
  // Any number of them, none included.
  void files(const std::string& name, const std::string& help, std::vector<std::string>& target);

  // False if the user asked for help. Throws InputError.
  bool parse(const std::vector<std::string>& arguments);
  std::string help() const;
  // What was given for a flag, even if parsing then failed. Nothing for a flag that the command does not take.
  std::optional<std::string> given(const std::string& name) const;

 private:
  void refuse_extras() const;

  std::unique_ptr<CLI::App> app_;
};

// Values of flags, in decimal and nothing else. They throw InputError.
std::uint64_t parse_whole_number(const std::string& text, std::uint64_t low, std::uint64_t high);
double parse_non_negative(const std::string& text);
double parse_positive(const std::string& text);

}  // namespace tickcheck
