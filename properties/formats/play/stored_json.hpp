// The files that `play` writes. Reading throws an InputError that names `source`, the place and the cause.
#pragma once

#include <string>
#include <string_view>

#include "model/play/finding.hpp"

namespace tickcheck::play {

// Tells the finding of a play from that of an engine, and from any other file, by its first keys.
bool looks_like_play_finding(std::string_view text);
PlayFinding parse_play_finding(std::string_view text, std::string_view source);
std::string format_play_finding(const PlayFinding& finding);
// Such as "no-tunneling-5f3a09c1.json". It depends on the fault and its play, so finding it again replaces the file.
std::string play_finding_file_name(const PlayFinding& finding);

SavedSearch parse_saved_search(std::string_view text, std::string_view source);
std::string format_saved_search(const SavedSearch& search);

}  // namespace tickcheck::play
