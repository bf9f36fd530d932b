#include "results/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "results/ratios.hpp"

namespace tickcheck::bench {
namespace {

Column figures_under(const char* heading) { return {heading, Align::Right}; }

std::string cell_of(std::optional<double> value) { return value ? short_number(*value) : "-"; }
std::string cell_of(const std::optional<Ratio>& ratio) { return ratio ? short_number(ratio->value) : "-"; }

std::string spread_cell(const std::optional<Ratio>& ratio) {
  return ratio ? fmt::format("{}-{}", short_number(ratio->low), short_number(ratio->high)) : "-";
}

std::string marks_for(const Measurement& measurement, Section& section) {
  std::string marks = measurement.is_cut_short() && !measurement.tick_ns.empty() ? "cut short" : "";
  for (const std::string& note : measurement.notes) {
    marks += (marks.empty() ? "" : " ") + section.add_note(fmt::format("{} {}.", measurement.engine, note));
  }
  if (measurement.disturbed) {
    marks += (marks.empty() ? "" : " ") + section.add_note("The machine was busy, so this time is too long.");
  }
  return marks;
}

Section setup_section(const Results& results) {
  Section section{"Setup", "", {{"what"}, {"version and build"}}};
  section.rows = {{"machine", results.machine}, {"tickcheck", results.build}};
  for (const auto& [name, version] : results.engines) {
    if (name != baseline_engine) section.rows.push_back({name, version.empty() ? "not stated" : version});
  }
  return section;
}

Section lead_section(const Results& results) {
  Section section{"The reference against the fastest release build",
                  "The reference solves a smaller problem than a rigid-body engine: its boxes never rotate. Debug "
                  "builds are left out.",
                  {{"scene"}, {"fastest rival"}, figures_under("times as long"), figures_under("spread"), {"notes"}}};
  const std::vector<Rival> rivals = fastest_rivals(results);
  for (const auto& [rival, ratio] : rivals) {
    section.rows.push_back(
        {rival->scene, rival->engine, cell_of(ratio), spread_cell(ratio), marks_for(*rival, section)});
  }
  if (rivals.size() > 1) section.rows.push_back({"geometric mean", "", short_number(geometric_mean(rivals))});
  return section;
}

Section rivals_section(const Results& results) {
  Section section{
      "The reference against each release build",
      "How many times as long each takes. Compare only rows that have the same count of scenes.",
      {{"engine"}, figures_under("scenes"), figures_under("geometric mean"), figures_under("least"), {"on"}}};
  for (const EngineBuild& engine : results.engines) {
    const std::vector<Rival> scenes = ratios_of_engine(results, engine.name);
    if (scenes.size() < 2 || !is_fair_rival(results, engine.name)) continue;
    const Rival nearest = std::ranges::min(scenes, {}, [](const Rival& each) { return each.ratio.value; });
    section.rows.push_back({engine.name, std::to_string(scenes.size()), short_number(geometric_mean(scenes)),
                            cell_of(nearest.ratio), nearest.measurement->scene});
  }
  return section;
}

std::vector<Column> measurement_columns(const char* who) {
  return {{"scene"},
          {who},
          figures_under("ns a body step"),
          figures_under("times as long"),
          figures_under("spread"),
          figures_under("escaped"),
          figures_under("overlap px"),
          figures_under("bytes a body"),
          {"notes"}};
}

void add_measurement(Section& section, const Measurement& measurement, const std::string& who,
                     const Measurement* base) {
  const auto ratio = base == nullptr ? std::nullopt : ratio_of(measurement, *base);
  const bool ran = !measurement.tick_ns.empty();
  section.rows.push_back({measurement.scene, who, cell_of(measurement.ns_per_body_step()), cell_of(ratio),
                          base == &measurement ? "" : spread_cell(ratio),
                          ran ? std::to_string(measurement.escaped) : "-",
                          ran ? short_number(measurement.worst_overlap_px) : "-", cell_of(measurement.bytes_per_body),
                          marks_for(measurement, section)});
}

// The engines that a scene left out for the same one reason as this.
std::vector<std::string> left_out_alike(const std::vector<const Measurement*>& scene, const Measurement& measurement) {
  std::vector<std::string> engines;
  if (!measurement.tick_ns.empty() || measurement.notes.size() != 1) return engines;
  for (const Measurement* other : scene) {
    if (other->tick_ns.empty() && other->notes == measurement.notes) engines.push_back(other->engine);
  }
  return engines;
}

Section engines_section(const Results& results) {
  Section section{"Every engine", "Ratios are against the reference.", measurement_columns("engine")};
  for (const std::string& scene : results.scenes_of("step")) {
    const std::vector<const Measurement*> measurements = results.select("step", scene);
    for (const Measurement* measurement : measurements) {
      const std::vector<std::string> alike = left_out_alike(measurements, *measurement);
      if (alike.size() < 2) {
        add_measurement(section, *measurement, measurement->engine, results.find("step", scene, baseline_engine));
      } else if (alike.back() == measurement->engine) {
        Measurement all = *measurement;
        all.engine = fmt::format("Each of {}", fmt::join(alike, ", "));
        add_measurement(section, all, fmt::format("{} others", alike.size()), nullptr);
      }
    }
  }
  return section;
}

Section options_section(const Results& results) {
  Section section{"The reference's options", "Ratios are against the first row of each option and scene.",
                  measurement_columns("option")};
  for (const char* option : {"collision", "broadphase", "threads"}) {
    for (const std::string& scene : results.scenes_of(option)) {
      const std::vector<const Measurement*> variants = results.select(option, scene);
      for (const Measurement* variant : variants) {
        add_measurement(section, *variant, fmt::format("{}={}", option, variant->engine), variants.front());
      }
    }
  }
  return section;
}

std::optional<double> cost_over(const Measurement* a, const Measurement* b) {
  const std::optional<Ratio> ratio = a == nullptr || b == nullptr ? std::nullopt : ratio_per_body(*a, *b);
  return ratio ? std::optional(ratio->value) : std::nullopt;
}

Section scale_section(const Results& results) {
  Section section{"The reference at scale", "", {{"measure"}, figures_under("value")}};
  const auto add = [&](const char* measure, std::optional<double> value) {
    if (value) section.rows.push_back({measure, short_number(*value)});
  };
  add("cost of a body on sparse-100k, over that on sparse-10k",
      cost_over(results.find("step", "sparse-100k", baseline_engine),
                results.find("step", "sparse-10k", baseline_engine)));
  add("speed of two threads on sparse-100k, over that of one",
      cost_over(results.find("threads", "sparse-100k", "1"), results.find("threads", "sparse-100k", "2")));
  return section;
}

Section steady_section(const Results& results) {
  Section section{
      "The reference's allocations and state hashes",
      "Allocations are the calls of operator new in all the timed ticks together. A buffer grows only in a step "
      "that needs more room than any before.",
      {{"scene"}, figures_under("timed ticks"), figures_under("allocations"), {"verified hash"}}};
  for (const Measurement& measurement : results.measurements) {
    if (measurement.family != "step" || measurement.engine != baseline_engine) continue;
    section.rows.push_back({measurement.scene, std::to_string(measurement.timed().count()),
                            measurement.allocations ? std::to_string(*measurement.allocations) : "-",
                            measurement.state_hash.empty() ? "not verified" : measurement.state_hash});
  }
  return section;
}

// The case before it in the list, if that is of the same kind: "row-10k" for "row-100k".
const Measurement* smaller_case(const Measurement* previous, const Measurement& measurement) {
  const auto kind = [](const std::string& scene) { return scene.substr(0, scene.find('-')); };
  return previous != nullptr && kind(previous->scene) == kind(measurement.scene) ? previous : nullptr;
}

Section worst_section(const Results& results) {
  Section section{"The reference's worst cases",
                  "Growth is the cost of a body over that in the row above, on the same ticks.",
                  {{"scene"},
                   figures_under("ns a body step"),
                   figures_under("slowest step ms"),
                   figures_under("growth"),
                   figures_under("growth of n log n"),
                   figures_under("overlap px"),
                   figures_under("bytes a body"),
                   {"notes"}}};
  const Measurement* previous = nullptr;
  for (const Measurement& measurement : results.measurements) {
    if (measurement.family != "worst") continue;
    const Measurement* smaller = smaller_case(std::exchange(previous, &measurement), measurement);
    const std::vector<double>& times = measurement.tick_ns;
    section.rows.push_back(
        {measurement.scene, cell_of(measurement.ns_per_body_step()),
         times.empty() ? "-" : short_number(std::ranges::max(times) / 1e6),
         smaller == nullptr ? "" : cell_of(cost_over(&measurement, smaller)),
         smaller == nullptr ? "" : short_number(std::log(measurement.body_steps) / std::log(smaller->body_steps)),
         times.empty() ? "-" : short_number(measurement.worst_overlap_px), cell_of(measurement.bytes_per_body),
         marks_for(measurement, section)});
  }
  return section;
}

// A row for each benchmark that has both counters.
Section with_figures(Section section, const Results& results, std::string_view first, std::string_view second) {
  for (const Figure& figure : results.figures) {
    if (figure.counter != first) continue;
    section.rows.push_back(
        {figure.benchmark, short_number(figure.value), cell_of(results.figure(figure.benchmark, second))});
  }
  return section;
}

Section snapshot_section(const Results& results) {
  return with_figures({"Snapshots",
                       "Statics count as bodies.",
                       {{"benchmark"}, figures_under("save, ns a body"), figures_under("restore, ns a body")}},
                      results, "save_ns_per_body", "restore_ns_per_body");
}

Section level_section(const Results& results) {
  Section section{
      "A level that changes",
      "With 22 movers. A rewind goes back 8 ticks and runs them again.",
      {{"engine"}, {"cost"}, figures_under("5,000 tiles"), figures_under("50,000 tiles"), figures_under("growth")}};
  constexpr std::pair<const char*, const char*> costs[] = {
      {"remove_tile_us", "remove a tile and step, microseconds"},
      {"rewind_us", "rewind, microseconds"},
      {"changing_rewind_us", "rewind when each tick removes a tile, microseconds"},
      {"hash_us", "hash after a removal, microseconds"},
      {"history_bytes", "history of a tick that removes a tile, bytes"}};
  for (const EngineBuild& engine : results.engines) {
    for (const auto& [counter, cost] : costs) {
      const std::optional<double> small = results.figure("level/tiles-5k/" + engine.name, counter);
      const std::optional<double> large = results.figure("level/tiles-50k/" + engine.name, counter);
      if (!small && !large) continue;
      const std::string growth = small && large && *small > 0 ? short_number(*large / *small) : "-";
      section.rows.push_back({engine.name, cost, cell_of(small), cell_of(large), growth});
    }
  }
  return section;
}

Section check_section(const Results& results) {
  return with_figures({"The harness",
                       "Its own share is the time outside the engine's runs: generating, planning and judging.",
                       {{"benchmark"}, figures_under("cases a second"), figures_under("own share, %")}},
                      results, "cases_per_second", "harness_percent");
}

Section fuzz_section(const Results& results) {
  return with_figures({"Fuzzing",
                       "One job for 30 s, beside the default `check` of the same engine.",
                       {{"benchmark"}, figures_under("worlds a second"), figures_under("of check's, %")}},
                      results, "worlds_per_second", "percent_of_check");
}

std::string change_cell(const std::string& before, const std::string& after) {
  return before == after ? after : fmt::format("{} to {}", before, after);
}

std::string remark_on(const Measurement& before, const Measurement& after, const std::optional<Ratio>& ratio) {
  if (!ratio) return before.tick_ns.empty() || after.tick_ns.empty() ? "not measured" : "the scene differs";
  std::string remark = ratio->low > 1 ? "slower" : ratio->high < 1 ? "faster" : "within the spread";
  if (before.is_cut_short() || after.is_cut_short()) remark += ", cut short";
  if (before.disturbed || after.disturbed) remark += ", on a busy machine";
  const bool both_hashed = !before.state_hash.empty() && !after.state_hash.empty();
  if (both_hashed && before.state_hash != after.state_hash) remark += ", another state hash";
  return remark;
}

Section changes_section(const Results& before, const Results& after) {
  Section section{"Steps",
                  "Times are in ns a body step. Ratios are over the ticks that both runs reached.",
                  {{"benchmark"},
                   figures_under("before"),
                   figures_under("after"),
                   figures_under("times as long"),
                   figures_under("spread"),
                   figures_under("escaped"),
                   {"remark"}}};
  for (const Measurement& now : after.measurements) {
    const Measurement* old = before.find(now.family, now.scene, now.engine);
    if (old == nullptr) {
      section.rows.push_back({now.name(), "-", cell_of(now.ns_per_body_step()), "", "", "", "new"});
      continue;
    }
    const std::optional<Ratio> ratio = ratio_of(now, *old);
    section.rows.push_back({now.name(), cell_of(old->ns_per_body_step()), cell_of(now.ns_per_body_step()),
                            cell_of(ratio), spread_cell(ratio),
                            change_cell(std::to_string(old->escaped), std::to_string(now.escaped)),
                            remark_on(*old, now, ratio)});
  }
  for (const Measurement& old : before.measurements) {
    if (after.find(old.family, old.scene, old.engine) != nullptr) continue;
    section.rows.push_back({old.name(), cell_of(old.ns_per_body_step()), "-", "", "", "", "not run again"});
  }
  return section;
}

Section changed_figures_section(const Results& before, const Results& after) {
  Section section{"Other figures", "", {{"benchmark"}, {"counter"}, figures_under("before"), figures_under("after")}};
  for (const auto& [benchmark, counter, value] : after.figures) {
    section.rows.push_back({benchmark, counter, cell_of(before.figure(benchmark, counter)), short_number(value)});
  }
  return section;
}

Section changed_setup_section(const Results& before, const Results& after) {
  Section section{"The setups differ", "", {{"what"}, {"before"}, {"after"}}};
  for (const std::vector<std::string>& old : setup_section(before).rows) {
    for (const std::vector<std::string>& now : setup_section(after).rows) {
      if (old[0] == now[0] && old[1] != now[1]) section.rows.push_back({old[0], old[1], now[1]});
    }
  }
  return section;
}

}  // namespace

Document describe(const Results& results) {
  return {setup_section(results),    lead_section(results),  rivals_section(results), engines_section(results),
          options_section(results),  scale_section(results), steady_section(results), worst_section(results),
          snapshot_section(results), level_section(results), check_section(results),  fuzz_section(results)};
}

Document compare(const Results& before, const Results& after) {
  return {changed_setup_section(before, after), changes_section(before, after), changed_figures_section(before, after)};
}

}  // namespace tickcheck::bench
