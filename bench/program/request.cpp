#include "program/request.hpp"

#include <algorithm>

#include "engines/host/process_engine.hpp"

namespace tickcheck::bench {
namespace {

// The engines that are there to be read, or to show faults, are timed only when they are named.
bool runs_unasked(const EngineEntry& entry, const Request& request, const Catalog& catalog) {
  if (!entry.make || entry.name == "plain" || entry.name == "textbook" || entry.name == "mutant") return false;
  if (request.all_engines) return true;
  if (!request.engines.empty() || !request.engine_commands.empty()) return false;
  return dynamic_cast<ProcessEngine*>(catalog.make(entry.name).get()) == nullptr;
}

Contender from_command(const std::string& command, const std::vector<Contender>& others) {
  const auto make = [command](const Options& options) -> std::unique_ptr<Engine> {
    return make_process_engine({.command = command, .options = options});
  };
  std::string name = make({})->greeting().name;
  std::ranges::replace(name, '/', '-');
  while (std::ranges::find(others, name, &Contender::name) != others.end()) name += "-cmd";
  return {name, make};
}

}  // namespace

void Request::declare(Flags& flags) {
  flags.repeated({"--engine", "NAME", "Time this engine beside the reference (repeatable; default: the linked ones)"},
                 [this](const std::string& name) { engines.push_back(name); });
  flags.repeated({"--engine-cmd", "COMMAND", "Time a program that speaks the protocol (repeatable)"},
                 [this](const std::string& command) { engine_commands.push_back(command); });
  flags.toggle("--all-engines", "Time every engine that is set up, linked or not", all_engines);
  flags.once({"--limit", "SECONDS", "Cut a play of a scene short after this long (default 20)"},
             [this](const std::string& text) {
               measuring.limits.seconds = static_cast<double>(parse_whole_number(text, 1, 86'400));
             });
  flags.toggle("--profile", "Play each scene once, in this process and without limits", measuring.profile);
  flags.text({"--out", "DIR", "Write results.json, results.md and results.svg there"}, out_folder);
  flags.text({"--update", "PAGE.md", "Replace the figures in the page, and the chart PAGE.svg beside it"}, page);
  flags.text({"--load", "FILE", "Take the results from a saved run, and run nothing"}, load);
  flags.text({"--against", "FILE", "Compare the results with those of an earlier saved run"}, against);
}

std::vector<Contender> choose_contenders(const Request& request, const Catalog& catalog) {
  std::vector<Contender> contenders;
  const auto add = [&](const std::string& name) {
    if (std::ranges::find(contenders, name, &Contender::name) != contenders.end()) return;
    contenders.push_back(from_catalog(catalog, name));
  };
  add(std::string(baseline_engine));
  for (const EngineEntry& entry : catalog.engines) {
    if (runs_unasked(entry, request, catalog)) add(entry.name);
  }
  for (const std::string& name : request.engines) add(name);
  for (const std::string& command : request.engine_commands) contenders.push_back(from_command(command, contenders));
  return contenders;
}

}  // namespace tickcheck::bench
