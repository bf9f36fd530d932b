#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <ostream>
#include <utility>

#include "app/command.hpp"
#include "app/play/play_folder.hpp"
#include "app/play/play_report.hpp"
#include "app/property_choice.hpp"
#include "app/seed_choice.hpp"
#include "checks/play/properties.hpp"
#include "formats/capture/capture.hpp"
#include "formats/import/file_kind.hpp"
#include "report/pages/play_pages.hpp"
#include "report/progress.hpp"
#include "support/escape.hpp"
#include "support/long_run.hpp"
#include "support/phrases.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr double default_search_s = 60;

Flags::Handler add_once_to(std::vector<std::string>& names) {
  return [&names](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
}

std::string describe_search(const play::SearchProgress& now) {
  return fmt::format("{}, {}, {}, {}", counted(now.plays, "play"), counted(now.cells, "cell"),
                     counted(now.findings, "finding"), counted(now.goals, "goal"));
}

// One line that is rewritten on a terminal, and one line a minute in a log.
class SearchProgressLine {
 public:
  explicit SearchProgressLine(const Context& context)
      : context_(context), line_(context.err, context.terminal_columns) {}

  void update(const play::SearchProgress& now) {
    const auto text = [&] {
      return fmt::format("{:.0f} s: {}{}", now.seconds, describe_search(now), now.is_shrinking ? "; shrinking" : "");
    };
    line_.update(text);
    if (context_.terminal_columns > 0 || now.seconds < next_log_line_s_) return;
    next_log_line_s_ = now.seconds + log_line_every_s;
    context_.err << "tickcheck: " << text() << '\n' << std::flush;
  }

 private:
  static constexpr double log_line_every_s = 60;

  const Context& context_;
  ProgressLine line_;
  double next_log_line_s_ = log_line_every_s;
};

class PlayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.files("CAPTURE", "Captured frame times, to use in place of generated ones", captures_);
    flags.text({"--process", "NAME", "The process in a capture, by name or id"}, captured_process_);
    game_choice_.declare_command(flags);
    flags.once({"--for", "TIME", "How long to search, such as 90s, 20m or 8h (default 1m)"},
               [this](const std::string& text) { seconds_ = parse_duration_s(text); });
    flags.once({"--plays", "N", "Search for so many plays; with --jobs 1, one seed then gives one result"},
               [this](const std::string& text) {
                 plays_ = static_cast<std::int64_t>(parse_whole_number(text, 1, INT64_MAX));
               });
    flags.repeated({"--level", "NAME", "Play only this level (repeatable)"}, add_once_to(settings_.levels));
    flags.repeated({"--goal", "NAME", "Some play must reach this goal, and is saved (repeatable)"},
                   add_once_to(settings_.goals));
    flags.once({"--jobs", "N", "Copies of the game to run at once (default: one for each core)"},
               [this](const std::string& text) { jobs_ = static_cast<int>(parse_whole_number(text, 1, 1024)); });
    seed_choice_.declare(flags, "The same seed gives the same buttons");
    flags.text(
        {"--out", "DIR", fmt::format("Where findings and the search are saved, and resumed from (default {})", out_)},
        out_);
    flags.once({"--shrink-for", "SECONDS",
                "How long the findings may be shrunk after the search (default: half as long, 10 to 60)"},
               [this](const std::string& text) { shrink_seconds_ = parse_non_negative(text); });
    property_choice_.declare_with_expect_fail(flags);
    shared_flags_.declare_settings(flags);
    shared_flags_.declare_margins(flags);
    output_.declare(flags);
  }

  ExitStatus run(const Context& context) override {
    Report report{.options = game_choice_.options(), .properties = choose_properties(context)};
    std::unique_ptr<play::GameProcess> first = game_choice_.make();
    read_captures(context);
    PlayFolder folder(out_);
    require_writable_folder(folder.path());
    play::GameProcess& first_game = *first;
    complete_settings(first_game.greeting(), folder, context);
    report.engine = settings_.game.engine.name;
    report.seed = settings_.seed;

    std::vector<std::unique_ptr<play::Game>> games;
    games.push_back(std::move(first));
    while (std::ssize(games) < jobs_) games.push_back(game_choice_.make());
    // They last until the report is out, so that a second Ctrl-C does not lose it.
    const StopSignals signals;
    const play::SearchResult result = search(games, folder, context);

    for (const std::string& slip : first_game.slips()) context.warn(slip);
    folder.print_warnings(context);
    if (!result.gave_out.empty()) context.err << "tickcheck: " << printable_lines(result.gave_out) << '\n';
    complete_report(report, settings_, result, game_choice_, context);
    // A known fault that such a search does not meet may still be there.
    for (PropertyReport& property : report.properties) property.result.stopped_early = was_interrupted_;
    print_play_findings(report, output_, context);
    output_.print_flags_to_accept(report, context);
    (output_.is_json() ? context.err : context.out)
        << fmt::format("{} after {:.0f} s and {}: {}.\n\n", was_interrupted_ ? "Interrupted" : "Done",
                       result.totals.seconds, counted(result.totals.ticks, "tick"), describe_search(result.totals));
    save_map(result, folder, context);
    return output_.finish(report, context);
  }

 private:
  void save_map(const play::SearchResult& result, const PlayFolder& folder, const Context& context) const {
    if (result.totals.plays == 0) return;  // an earlier map is worth more
    try {
      const std::string path = save_play_map_page(result, folder.path());
      (output_.is_json() ? context.err : context.out) << "Where the plays went: " << printable(path) << "\n\n";
    } catch (const InputError& error) {
      context.warn(fmt::format("the map is not saved: {}", error.what()));
    }
  }

  std::vector<PropertyReport> choose_properties(const Context& context) {
    std::vector<std::string_view> names;
    for (const play::PlayProperty* property : play::play_properties()) names.push_back(property->name);
    std::vector<PropertyReport> chosen = property_choice_.choose_among(names, context);
    for (const PropertyReport& each : chosen)
      settings_.properties.push_back(play::find_play_property(each.result.property));
    return chosen;
  }

  void read_captures(const Context& context) {
    if (captures_.empty() && !captured_process_.empty())
      throw InputError("--process applies to a capture, and none is given");
    for (const std::string& path : captures_) {
      const std::string text = read_input_text(path);
      const FileKind kind = kind_of_file(text);
      if (kind != FileKind::CaptureTable && kind != FileKind::CapFrameX) {
        throw InputError(printable(path) +
                         ": this is no capture of frame times. A game brings its own levels, and "
                         "`replay` takes a finding");
      }
      const Capture capture =
          (kind == FileKind::CapFrameX ? read_capframex_json : read_capture_table)(text, path, captured_process_);
      for (const std::string& note : capture.notes) context.err << "tickcheck: " << printable_lines(note) << '\n';
      for (const std::string& warning : capture.warnings) context.warn(warning);
      settings_.capture_ms.insert(settings_.capture_ms.end(), capture.frames_ms.begin(), capture.frames_ms.end());
    }
  }

  void complete_settings(const play::GameGreeting& greeting, const PlayFolder& folder, const Context& context) {
    const std::vector<std::string_view> levels(greeting.levels.begin(), greeting.levels.end());
    for (const std::string& level : settings_.levels) {
      if (std::ranges::count(levels, level) == 0) throw InputError("--level: " + unknown_name("level", level, levels));
    }
    if (settings_.levels.empty()) settings_.levels = greeting.levels;
    if (!captures_.empty() && (!greeting.engine.has(Feature::Loop) || greeting.has_variable_clock())) {
      context.warn("the capture is not used, since that needs a game with the feature loop and a fixed step");
    }
    settings_.game = game_choice_.with_margins(greeting);
    settings_.epsilon = shared_flags_.epsilon();
    settings_.tolerance = shared_flags_.tolerance();
    settings_.options = game_choice_.options();
    settings_.seconds = seconds_.value_or(plays_ ? settings_.seconds : default_search_s);
    settings_.plays = plays_.value_or(settings_.plays);
    settings_.shrink_seconds = shrink_seconds_.value_or(std::clamp(settings_.seconds / 2, 10.0, 60.0));
    settings_.earlier = folder.load_findings(context);
    settings_.resume = folder.load_search(context);
    settings_.seed = seed_choice_.choose(context);
    if (settings_.earlier.empty() && settings_.resume.plays.empty()) return;
    const auto goals = std::ranges::count(settings_.earlier, play::goal_property,
                                          [](const play::Found& found) { return found.finding.property; });
    context.err << fmt::format("tickcheck: resuming from {}, with {}, {} and {}\n", printable(folder.path()),
                               counted(std::ssize(settings_.earlier) - goals, "finding"), counted(goals, "goal"),
                               counted(settings_.resume.plays.size(), "play"));
  }

  play::SearchResult search(const std::vector<std::unique_ptr<play::Game>>& games, PlayFolder& folder,
                            const Context& context) {
    SearchProgressLine line(context);
    settings_.save = [&](const play::PlayFinding& finding, const std::string& replaces) {
      return folder.save(finding, replaces);
    };
    settings_.save_search = [&](const play::SavedSearch& saved) { folder.save(saved); };
    settings_.on_progress = [&](const play::SearchProgress& now) {
      line.update(now);
      was_interrupted_ = was_interrupted_ || (StopSignals::have_come() && !now.is_shrinking);
      return !StopSignals::have_come();
    };
    return play::search(games, settings_);
  }

  EngineChoice shared_flags_;
  GameChoice game_choice_{shared_flags_};
  PropertyChoice property_choice_;
  SeedChoice seed_choice_;
  ReportOutput output_;
  play::SearchSettings settings_;
  std::vector<std::string> captures_;
  std::string captured_process_;
  std::optional<double> seconds_;
  std::optional<double> shrink_seconds_;
  std::optional<std::int64_t> plays_;
  int jobs_ = usable_cores();
  std::string out_ = "tickcheck-out";
  bool was_interrupted_ = false;
};

}  // namespace

std::unique_ptr<Command> make_play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace tickcheck
