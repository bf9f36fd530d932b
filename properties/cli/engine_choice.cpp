#include "cli/engine_choice.hpp"

#include <fmt/core.h>

#include "formats/suggest.hpp"
#include "report/escape.hpp"

namespace tickcheck {

void EngineChoice::declare(Flags& flags) {
  flags.text({"--engine", "NAME", "The engine under test; `list` shows them"}, name_);
  flags.repeated({"--option", "KEY=VALUE", "Set an option of the engine (repeatable)"},
                 [this](const std::string& setting) { add_option(setting); });
}

void EngineChoice::declare_with_epsilon(Flags& flags) {
  declare(flags);
  flags.once({"--epsilon", "PX", "How far two runs that should agree may differ"},
             [this](const std::string& text) { epsilon_ = parse_non_negative(text); });
}

void EngineChoice::add_option(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) throw InputError("expected KEY=VALUE, but found " + in_quotes(setting));
  options_[setting.substr(0, equals)] = setting.substr(equals + 1);
}

std::unique_ptr<Engine> EngineChoice::make(const Context& context) const {
  const Catalog& catalog = context.catalog;
  return catalog.make(name_.empty() && !catalog.engines.empty() ? catalog.engines.front().name : name_, options_);
}

std::unique_ptr<Engine> EngineChoice::make_for(const Finding& finding, const Context& context) const {
  const std::string& own = finding.engine.name;
  if (!name_.empty() && name_ != own) return make(context);
  if (context.catalog.find(own) == nullptr) {
    throw InputError(fmt::format("the finding is from the engine {}, which is not built in; say which engine to use",
                                 in_quotes(own)));
  }
  Options options = options_;
  options.insert(finding.options.begin(), finding.options.end());
  return context.catalog.make(own, options);
}

std::string EngineChoice::replay_command(const std::string& finding_path, const Finding& finding,
                                         const Context& context) const {
  std::vector<std::string> words = {context.program, "replay",
                                    (finding_path.starts_with('-') ? "./" : "") + finding_path};
  // An engine may greet by another name than the catalog's.
  if (!name_.empty() && name_ != finding.engine.name) {
    words.insert(words.end(), {"--engine", name_});
    for (const auto& [key, value] : options_) words.insert(words.end(), {"--option", fmt::format("{}={}", key, value)});
  }
  return shell_command(words);
}

}  // namespace tickcheck
