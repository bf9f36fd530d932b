// What a search or a replay came to, in the form of `check`'s report.
#pragma once

#include <string>

#include "app/game_choice.hpp"
#include "app/report_output.hpp"
#include "runner/play/search.hpp"

namespace tickcheck {

// Adds the finding to the property's failures, with a message that says where it is and how to get there.
void add_play_failure(PropertyReport& property, const play::PlayFinding& finding, std::int64_t plays,
                      SavedFinding saved);

// Where a finding is saved, and how to replay it. Its page is written beside it.
SavedFinding files_of(const play::Found& found, const GameChoice& game, const Context& context);

// Fills in the report's properties, which are those of the settings, and adds a row for each goal.
void complete_report(Report& report, const play::SearchSettings& settings, const play::SearchResult& result,
                     const GameChoice& game, const Context& context);

// The name of a goal's row.
std::string goal_row(const std::string& goal);
// For a play that reaches its goal.
std::string describe_way_to_goal(const play::PlayFinding& finding);

// Every finding in full, since each has a place and a recipe of its own.
void print_play_findings(const Report& report, const ReportOutput& output, const Context& context);

}  // namespace tickcheck
