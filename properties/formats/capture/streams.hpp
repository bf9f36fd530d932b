// The processes and swap chains of a capture, of which exactly one is taken.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/capture/capture.hpp"

namespace tickcheck::capture {

// One swap chain of one process. What the file does not say is empty.
struct Stream {
  std::string application;
  std::string process_id;
  std::string swap_chain;
  std::vector<double> times;
  std::vector<double> app_times;  // between the starts of the game's own frames, where there is such a column
  std::size_t generated = 0;      // frames that a driver put between the game's
  std::size_t without_value = 0;
  bool says_it_generates = false;  // though not which frames
};

// Picks the stream to use, and adds a note that says which. Throws an InputError that lists the processes.
Stream choose_stream(std::vector<Stream> streams, std::string_view process, const std::string& source,
                     Capture& capture);

// Starts the notes with one that says what was read, such as "MsBetweenPresents of game.exe". Throws an InputError if
// no game could have such frames.
void summarise(Capture& capture, const std::string& source, std::string_view what, const Stream& stream);

}  // namespace tickcheck::capture
