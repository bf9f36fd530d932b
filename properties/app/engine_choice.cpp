#include "app/engine_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "engines/host/isolated.hpp"
#include "engines/host/process_engine.hpp"
#include "model/validate.hpp"
#include "support/escape.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

// A short --timeout suits a quick engine, whose interpreter may still need a moment to start.
constexpr double least_implied_start_s = 3;

}  // namespace

void EngineChoice::declare(Flags& flags) {
  flags.text({"--engine", "NAME", "The engine under test; `list` shows them"}, name_);
  flags.text({"--engine-cmd", "COMMAND", "In its place, a shell command that speaks the engine protocol"}, command_);
  declare_settings(flags);
  flags.toggle("--in-process", "Run a linked engine in this process, for a debugger", in_process_);
}

void EngineChoice::declare_settings(Flags& flags) {
  flags.repeated({"--option", "KEY=VALUE", "Set an option of the engine (repeatable)"},
                 [this](const std::string& setting) { add_option(setting); });
  flags.once({"--timeout", "SECONDS", fmt::format("How long one answer may take (default {})", default_timeout_s)},
             [this](const std::string& text) { timeout_s_ = parse_positive(text); });
  flags.once({"--start-timeout", "SECONDS",
              fmt::format("How long the engine may take to greet (default {}, or --timeout)", default_start_timeout_s)},
             [this](const std::string& text) { start_timeout_s_ = parse_positive(text); });
}

void EngineChoice::declare_for_judging(Flags& flags) {
  declare(flags);
  declare_margins(flags);
}

void EngineChoice::declare_margins(Flags& flags) {
  flags.once({"--epsilon", "PX", "How far two runs that should agree may differ"},
             [this](const std::string& text) { epsilon_ = parse_non_negative(text); });
  flags.once({"--tolerance", "PX", "How far a body may sink into a solid, or stray from free flight"},
             [this](const std::string& text) { tolerance_ = parse_non_negative(text); });
}

void EngineChoice::declare_earlier_build(Flags& flags) {
  flags.text({"--against", "ENGINE", "An earlier build of the engine: only a case that it passes can fail"},
             earlier_name_);
  flags.text({"--against-cmd", "COMMAND", "The same, for one that speaks the engine protocol"}, earlier_command_);
}

void EngineChoice::add_option(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) throw InputError("expected KEY=VALUE, but found " + in_quotes(setting));
  options_[setting.substr(0, equals)] = setting.substr(equals + 1);
}

void EngineChoice::allow_for(const Scenario& scenario, std::string_view source) {
  // In entries of a trace, each of which takes about 350 bytes.
  constexpr double size_for_default_timeout = 200'000;
  constexpr double largest_size = 5'000'000;
  const double size = trace_size(scenario);
  if (size > largest_size && !timeout_s_) {
    throw InputError(
        fmt::format("{}: too long to run: its trace would have {:.0f} entries and take gigabytes, and the limit is "
                    "{:.0f}. Shorten it, or give --timeout to run it all the same",
                    printable(source), size, largest_size));
  }
  timeout_scale_ = std::max(timeout_scale_, std::ceil(size / size_for_default_timeout));
}

double EngineChoice::timeout_s() const { return timeout_s_.value_or(default_timeout_s * timeout_scale_); }

double EngineChoice::start_timeout_s() const {
  return start_timeout_s_.value_or(timeout_s_ ? std::max(*timeout_s_, least_implied_start_s) : default_start_timeout_s);
}

std::unique_ptr<Engine> EngineChoice::make(const Context& context) const {
  if (is_command() && !name_.empty()) throw InputError("give either --engine or --engine-cmd, not both");
  if (is_command()) return make_process_engine({command_, options_, timeout_s(), start_timeout_s()});
  const Catalog& catalog = context.catalog;
  std::unique_ptr<Engine> engine =
      catalog.make(name_.empty() && !catalog.engines.empty() ? catalog.engines.front().name : name_, options_);
  if (auto* process = dynamic_cast<ProcessEngine*>(engine.get())) {
    process->set_timeout(timeout_s());
    process->set_start_timeout(start_timeout_s());
  }
  return engine;
}

std::unique_ptr<Engine> EngineChoice::make_isolated(const Context& context) const {
  if (is_command() || in_process_) return make(context);
  return tickcheck::make_isolated([choice = *this, &context] { return choice.make(context); }, timeout_s(),
                                  start_timeout_s());
}

std::unique_ptr<Engine> EngineChoice::make_earlier_build(const Context& context) const {
  if (earlier_name_.empty() && earlier_command_.empty()) return nullptr;
  if (!earlier_name_.empty() && !earlier_command_.empty()) {
    throw InputError("give either --against or --against-cmd, not both");
  }
  EngineChoice earlier = *this;
  earlier.name_ = earlier_name_;
  earlier.command_ = earlier_command_;
  if (const EngineEntry* entry = context.catalog.find(earlier_name_)) {
    std::erase_if(earlier.options_, [&](const auto& option) {
      if (std::ranges::count(entry->options, option.first, &OptionSpec::name) > 0) return false;
      context.warn(fmt::format("the earlier build has no option {}, and runs without it", in_quotes(option.first)));
      return true;
    });
  }
  try {
    std::unique_ptr<Engine> engine = earlier.make_isolated(context);
    engine->greeting();
    return engine;
  } catch (const EngineUnusable& error) {
    throw EngineUnusable(fmt::format("the earlier build: {}", error.what()));
  }
}

std::unique_ptr<Engine> EngineChoice::make_for(const Finding& finding, const Context& context) const {
  const std::string& own = finding.engine.name;
  const bool is_listed = !finding.external && context.catalog.find(own) != nullptr;
  EngineChoice choice = *this;
  if (name_.empty() && !is_command()) {
    if (!is_listed) {
      throw InputError(
          fmt::format("the finding is from the engine {}, which is not built in; say which engine to "
                      "use, with --engine-cmd or --engine",
                      in_quotes(own)));
    }
    choice.name_ = own;
  }
  const bool is_its_own = is_command() ? !is_listed : is_listed && choice.name_ == own;
  if (is_its_own) choice.options_.insert(finding.options.begin(), finding.options.end());
  return choice.make_isolated(context);
}

std::vector<std::string> EngineChoice::arguments() const {
  std::vector<std::string> words;
  if (!name_.empty()) words.insert(words.end(), {"--engine", name_});
  if (is_command()) words.insert(words.end(), {"--engine-cmd", command_});
  for (const auto& [key, value] : options_) words.insert(words.end(), {"--option", fmt::format("{}={}", key, value)});
  const auto add_number = [&](const char* flag, std::optional<double> value) {
    if (value) words.insert(words.end(), {flag, fmt::format("{}", *value)});
  };
  add_number("--timeout", timeout_s_);
  add_number("--start-timeout", start_timeout_s_);
  add_number("--epsilon", epsilon_);
  add_number("--tolerance", tolerance_);
  return words;
}

std::vector<std::string> EngineChoice::earlier_build_arguments() const {
  if (!earlier_name_.empty()) return {"--against", earlier_name_};
  if (!earlier_command_.empty()) return {"--against-cmd", earlier_command_};
  return {};
}

std::string EngineChoice::replay_command(const std::string& finding_path, const Finding& finding,
                                         const Context& context) const {
  EngineChoice needed = *this;
  // An engine may greet by another name than the catalog's. If not, the finding has its name and options.
  if (name_.empty() || name_ == finding.engine.name) {
    needed.name_.clear();
    std::erase_if(needed.options_, [&](const auto& option) { return finding.options.contains(option.first); });
  }
  std::vector<std::string> words = needed.arguments();
  words.insert(words.begin(), {context.program, "replay", (finding_path.starts_with('-') ? "./" : "") + finding_path});
  return shell_command(words);
}

void print_engine_log(const Engine& engine, const Context& context) {
  const auto* process = dynamic_cast<const ProcessEngine*>(&engine);
  const std::string log = process != nullptr ? process->log() : "";
  if (!log.empty()) context.err << "tickcheck: the end of the engine's log:\n  " << printable_lines(log) << '\n';
}

}  // namespace tickcheck
