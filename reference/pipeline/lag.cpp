// Which systems see last tick's data. One feeds another when it writes what the other reads; if it runs later, the
// data arrives a tick late.
#include <algorithm>
#include <cmath>
#include <utility>

#include "pipeline/pipeline.hpp"

namespace tickcheck::reference::core {
namespace {

using Relation = std::vector<std::vector<bool>>;

bool writes_data(const Declaration& system, const std::string& data) {
  return std::ranges::find(system.writes, data) != system.writes.end();
}

Relation who_feeds_whom(const std::vector<Declaration>& systems) {
  Relation feeds(systems.size(), std::vector<bool>(systems.size()));
  for (std::size_t writer = 0; writer < systems.size(); ++writer) {
    for (std::size_t reader = 0; reader < systems.size(); ++reader) {
      const auto is_written = [&](const std::string& data) { return writes_data(systems[writer], data); };
      feeds[writer][reader] = writer != reader && std::ranges::any_of(systems[reader].reads, is_written);
    }
  }
  return feeds;
}

// The transitive closure, by Warshall's algorithm.
Relation closure_of(Relation leads_to) {
  for (std::size_t via = 0; via < leads_to.size(); ++via) {
    for (std::vector<bool>& from : leads_to) {
      if (!from[via]) continue;
      for (std::size_t to = 0; to < leads_to.size(); ++to) from[to] = from[to] || leads_to[via][to];
    }
  }
  return leads_to;
}

std::vector<StaleRead> find_stale_reads(const std::vector<Declaration>& systems, const Relation& leads_to) {
  std::vector<StaleRead> stale;
  for (std::size_t reader = 0; reader < systems.size(); ++reader) {
    for (const std::string& data : systems[reader].reads) {
      for (std::size_t writer = reader + 1; writer < systems.size(); ++writer) {
        if (!writes_data(systems[writer], data)) continue;
        stale.push_back({systems[reader].name, data, systems[writer].name, leads_to[reader][writer]});
      }
    }
  }
  return stale;
}

std::vector<std::vector<std::string>> find_cycles(const std::vector<Declaration>& systems, const Relation& leads_to) {
  std::vector<std::vector<std::string>> cycles;
  std::vector<bool> listed(systems.size());
  for (std::size_t first = 0; first < systems.size(); ++first) {
    if (listed[first] || !leads_to[first][first]) continue;
    std::vector<std::string>& cycle = cycles.emplace_back();
    for (std::size_t other = first; other < systems.size(); ++other) {
      if (!leads_to[first][other] || !leads_to[other][first]) continue;
      listed[other] = true;
      cycle.push_back(systems[other].name);
    }
  }
  return cycles;
}

// The longest path, by Bellman-Ford, where only a stale read outside every cycle has length; so no cycle has any.
LagChain find_worst_chain(const std::vector<Declaration>& systems, const Relation& feeds, const Relation& leads_to) {
  const std::size_t count = systems.size();
  std::vector<int> lag(count);
  std::vector<std::size_t> source(count, count);
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t writer = 0; writer < count; ++writer) {
      for (std::size_t reader = 0; reader < count; ++reader) {
        const int through = lag[writer] + (reader < writer && !leads_to[reader][writer] ? 1 : 0);
        if (!feeds[writer][reader] || through <= lag[reader]) continue;
        lag[reader] = through;
        source[reader] = writer;
        changed = true;
      }
    }
  }
  const auto worst = std::ranges::max_element(lag);
  LagChain chain{.ticks = *worst};
  if (chain.ticks == 0) return chain;
  for (auto at = static_cast<std::size_t>(worst - lag.begin()); at != count; at = source[at]) {
    chain.systems.insert(chain.systems.begin(), systems[at].name);
  }
  return chain;
}

std::string join_names(const std::vector<std::string>& names, std::string_view between) {
  std::string text;
  for (const std::string& name : names) text.append(text.empty() ? "" : between).append(name);
  return text;
}

}  // namespace

LagReport report_lag(const std::vector<Declaration>& systems, double tick_hz) {
  const Relation feeds = who_feeds_whom(systems);
  const Relation leads_to = closure_of(feeds);
  LagReport report{{},
                   find_stale_reads(systems, leads_to),
                   find_cycles(systems, leads_to),
                   find_worst_chain(systems, feeds, leads_to)};
  for (const Declaration& system : systems) report.order.push_back(system.name);
  report.worst_chain.ms = report.worst_chain.ticks * 1000 / tick_hz;
  return report;
}

}  // namespace tickcheck::reference::core

namespace tickcheck::reference {

std::string to_string(const LagReport& report) {
  std::string text = "order: " + core::join_names(report.order, ", ") + "\n";
  for (const StaleRead& read : report.stale_reads) {
    text += read.reader + " sees last tick's " + read.data + " from " + read.writer;
    text += read.in_cycle ? " (in a cycle)\n" : " (run it later to avoid this)\n";
  }
  for (const auto& cycle : report.cycles) text += "cycle: " + core::join_names(cycle, ", ") + "\n";
  const LagChain& chain = report.worst_chain;
  if (chain.ticks == 0) return text + "no avoidable lag\n";
  return text + "avoidable lag: " + std::to_string(chain.ticks) + (chain.ticks == 1 ? " tick (" : " ticks (") +
         std::to_string(std::llround(chain.ms)) + " ms) along " + core::join_names(chain.systems, " -> ") + "\n";
}

}  // namespace tickcheck::reference
