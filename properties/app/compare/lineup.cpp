#include "app/compare/lineup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/suggest.hpp"

namespace tickcheck {
namespace {

std::string key_of_setting(const std::string& setting) { return setting.substr(0, setting.find('=')); }

bool takes_option(const EngineEntry& entry, const std::string& setting) {
  return std::ranges::count(entry.options, key_of_setting(setting), &OptionSpec::name) > 0;
}

Flags::Handler append_to(std::vector<std::string>& values) {
  return [&values](const std::string& value) { values.push_back(value); };
}

// The engine with the planted faults is for testing tickcheck, and `plain` repeats the reference. They take part only
// when they are named.
std::vector<std::string> usual_lineup(const Catalog& catalog, std::vector<std::string>& not_set_up) {
  std::vector<std::string> names;
  for (const EngineEntry& entry : catalog.engines) {
    if (entry.name != "mutant" && entry.name != "plain") (entry.make ? names : not_set_up).push_back(entry.name);
  }
  return names;
}

}  // namespace

void LineupChoice::declare(Flags& flags) {
  flags.repeated({"--engine", "NAME", "Compare this engine (repeatable; default: all that are set up)"},
                 append_to(names_));
  flags.repeated({"--engine-cmd", "COMMAND", "Also a shell command that speaks the engine protocol (repeatable)"},
                 append_to(commands_));
  flags.repeated({"--option", "KEY=VALUE", "Set an option of each engine that has it (repeatable)"},
                 append_to(options_));
  for (const FlagText& flag :
       {FlagText{"--timeout", "SECONDS", "How long one scenario may take"},
        FlagText{"--epsilon", "PX", "How far two runs that should agree may differ"},
        FlagText{"--tolerance", "PX", "How far a body may sink into a solid, or stray from free flight"},
        FlagText{"--start-timeout", "SECONDS", "How long an engine may take to greet"}}) {
    flags.once(flag, [this, name = flag.name](const std::string& value) {
      common_words_.insert(common_words_.end(), {name, value});
    });
  }
}

Lineup LineupChoice::choose(const Context& context) const {
  Lineup lineup;
  const std::vector<std::string> names = names_.empty() ? usual_lineup(context.catalog, lineup.not_set_up) : names_;
  for (const std::string& name : names) {
    const EngineEntry* entry = context.catalog.find(name);
    if (entry == nullptr || !entry->make) context.catalog.make(name);  // for its error
  }
  require_takers_of_options(names, context.catalog);
  for (const std::string& name : names) {
    lineup.entrants.push_back(entrant(name, words_for(*context.catalog.find(name))));
  }
  for (const std::string& command : commands_) {
    std::vector<std::string> words{"--engine-cmd", command};
    for (const std::string& setting : options_) words.insert(words.end(), {"--option", setting});
    lineup.entrants.push_back(entrant("", std::move(words)));
  }
  return lineup;
}

std::vector<std::string> LineupChoice::words_for(const EngineEntry& entry) const {
  std::vector<std::string> words{"--engine", entry.name};
  for (const std::string& setting : options_) {
    if (takes_option(entry, setting)) words.insert(words.end(), {"--option", setting});
  }
  return words;
}

// Each is chosen by the flags that `check` would get, so that it is made and replayed in the same way.
Entrant LineupChoice::entrant(const std::string& name, std::vector<std::string> words) const {
  words.insert(words.end(), common_words_.begin(), common_words_.end());
  Entrant result{name};
  Flags flags("compare", "");
  result.choice.declare_for_judging(flags);
  flags.parse(words);
  return result;
}

void LineupChoice::require_takers_of_options(const std::vector<std::string>& names, const Catalog& catalog) const {
  for (const std::string& setting : options_) {
    const auto takes_it = [&](const std::string& name) { return takes_option(*catalog.find(name), setting); };
    if (!commands_.empty() || std::ranges::any_of(names, takes_it)) continue;
    throw InputError(fmt::format("--option: none of these engines has the option {}; `list` shows their options",
                                 in_quotes(key_of_setting(setting))));
  }
}

}  // namespace tickcheck
