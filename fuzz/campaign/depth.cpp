#include "campaign/depth.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/json_fields.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {

void SearchDepth::add(const SearchDepth& more) {
  extent.take_most(more.extent);
  sanitized += more.sanitized;
  if (more.searched_s <= searched_s) return;
  searched_s = more.searched_s;
  quiet_s = more.quiet_s;
  unsanitized = more.unsanitized;
}

std::string rough_time(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

std::string describe_reach(const SearchDepth& worlds) {
  const Extent& most = worlds.extent;
  if (most.bodies == 0) return "";
  std::string text = fmt::format("Worlds got up to {} bodies, and runs up to {} ticks", most.bodies, most.ticks);
  if (most.frames > 0)
    text += fmt::format("; in frames, up to {} of them and {}", most.frames, rough_time(most.frame_seconds));
  return text + fmt::format(". With this corpus they have been searched for {}, and nothing was new in the last {}.\n",
                            rough_time(worlds.searched_s), rough_time(worlds.quiet_s));
}

std::string describe_sanitizing(const SearchDepth& all) {
  if (all.sanitized == 0) return "No case ran under the sanitizers.\n";
  const std::string text = fmt::format("{} cases ran under the sanitizers", all.sanitized);
  if (all.unsanitized == 0) return text + ".\n";
  return fmt::format("{}, and {} new inputs of the corpus wait for them until the next run.\n", text, all.unsanitized);
}

void write_json(JsonWriter& json, const SearchDepth& depth) {
  const Extent& most = depth.extent;
  json.begin_object().member("most_bodies", most.bodies).member("most_ticks", most.ticks);
  json.member("most_frames", most.frames).member("most_frame_seconds", std::round(most.frame_seconds));
  json.member("searched_seconds", std::round(depth.searched_s * 10) / 10);
  json.member("quiet_seconds", std::round(depth.quiet_s * 10) / 10);
  json.member("sanitized", depth.sanitized).member("unsanitized", depth.unsanitized).end();
}

void read_json(JsonReader& json, SearchDepth& depth) {
  Extent& most = depth.extent;
  read_object(json, Author::Program,
              {field("most_bodies", most.bodies), field("most_ticks", most.ticks), field("most_frames", most.frames),
               field("most_frame_seconds", most.frame_seconds), field("searched_seconds", depth.searched_s),
               field("quiet_seconds", depth.quiet_s), field("sanitized", depth.sanitized),
               field("unsanitized", depth.unsanitized)});
}

}  // namespace tickcheck
