#include "app/flags.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cmath>

#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

CLI::Option* add_valued_flag(CLI::App& app, const FlagText& flag, const Flags::Handler& handle, bool repeatable) {
  const auto handle_all = [=](const CLI::results_t& values) {
    try {
      if (values.size() > 1 && !repeatable) throw InputError("may be given only once");
      for (const std::string& value : values) handle(value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", flag.name, error.what()));
    }
    return true;
  };
  return app.add_option(flag.name, handle_all, flag.help)->type_name(flag.value)->take_all();
}

template <typename Number>
std::optional<Number> parse_decimal(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

Flags::Flags(const std::string& usage_name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, usage_name)) {
  app_->allow_extras();
  app_->set_help_flag("-h,--help", "Print this help");
  app_->get_formatter()->label("Positionals", "Arguments");
}

Flags::~Flags() = default;

void Flags::toggle(const std::string& name, const std::string& help, bool& target) {
  app_->add_flag_callback(name, [&target] { target = true; }, help);
}

void Flags::once(const FlagText& flag, const Handler& handle) { add_valued_flag(*app_, flag, handle, false); }
void Flags::repeated(const FlagText& flag, const Handler& handle) { add_valued_flag(*app_, flag, handle, true); }

void Flags::text(const FlagText& flag, std::string& target) {
  once(flag, [&target](const std::string& value) {
    if (value.empty()) throw InputError("must not be empty");
    target = value;
  });
}

void Flags::file(const std::string& name, const std::string& help, std::string& target) {
  add_valued_flag(*app_, {name, "", help}, [&target](const std::string& path) { target = path; }, false)->required();
}

void Flags::files(const std::string& name, const std::string& help, std::vector<std::string>& target) {
  const auto add = [&target](const std::string& path) { target.push_back(path); };
  add_valued_flag(*app_, {name, "", help}, add, true)->expected(1, -1)->allow_extra_args();
}

bool Flags::parse(const std::vector<std::string>& arguments) {
  try {
    app_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    refuse_extras();
    throw InputError(fmt::format("{}; see `{} --help`", error.what(), app_->get_name()));
  }
  refuse_extras();
  return true;
}

void Flags::refuse_extras() const {
  std::vector<std::string> extras = app_->remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  const std::string& extra = extras.front();
  if (!extra.starts_with('-')) throw InputError(fmt::format("unexpected argument {}", in_quotes(extra)));
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(unknown_name("flag", extra.substr(0, extra.find('=')), known));
}

std::string Flags::help() const { return app_->help(); }

std::optional<std::string> Flags::given(const std::string& name) const {
  const CLI::Option* option = app_->get_option_no_throw(name);
  if (option == nullptr || option->results().empty()) return std::nullopt;
  return option->results().back();
}

std::uint64_t parse_whole_number(const std::string& text, std::uint64_t low, std::uint64_t high) {
  const auto value = parse_decimal<std::uint64_t>(text);
  if (value && *value >= low && *value <= high) return *value;
  throw InputError(fmt::format("expected a whole number from {} to {}, but found {}", low, high, in_quotes(text)));
}

double parse_non_negative(const std::string& text) {
  const auto value = parse_decimal<double>(text);
  if (value && std::isfinite(*value) && *value >= 0) return *value;
  throw InputError(fmt::format("expected a number that is 0 or more, but found {}", in_quotes(text)));
}

double parse_positive(const std::string& text) {
  const auto value = parse_decimal<double>(text);
  if (value && std::isfinite(*value) && *value > 0) return *value;
  throw InputError(fmt::format("expected a number above 0, but found {}", in_quotes(text)));
}

}  // namespace tickcheck
