// Speaks the game protocol. The arguments name the faults to switch on, or are "all".
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <optional>
#include <stdexcept>

#include "castle.hpp"
#include "support/json_fields.hpp"

namespace castle {
namespace {

using tickcheck::JsonReader;

constexpr double tick_ms = 1000.0 / 60;

struct Request {
  std::uint64_t seed = 0;
  std::vector<Pad> pads;  // one for each tick
  int from = 1;
  std::vector<double> frames_ms;
};

void read_pads(JsonReader& json, std::vector<Pad>& pads) {
  for (json.begin_array(); json.next_item();) {
    json.begin_array();
    json.next_item();
    const std::int64_t ticks = json.integer(1, 1'000'000);
    Pad pad;
    while (json.next_item()) {
      const std::string_view name = json.string();
      (name == "left"    ? pad.left
       : name == "right" ? pad.right
       : name == "jump"  ? pad.jump
       : name == "dash"  ? pad.dash
                         : pad.down) = true;
    }
    pads.insert(pads.end(), ticks, pad);
  }
}

Request parse_request(const std::string& line) {
  using tickcheck::field;
  Request request;
  JsonReader json(line, "request");
  tickcheck::read_object(
      json, tickcheck::Author::Program,
      {field("seed", request.seed), field<read_pads>("hold", request.pads), field("from", request.from),
       tickcheck::list_field<10'000'000>("frames_ms", request.frames_ms)});
  return request;
}

std::string answer_to(const Request& request, const Faults& faults) {
  std::string json = "{";
  if (request.from == 1) {
    json += R"("solids":[)";
    for (const Block& block : first_blocks()) json += fmt::format(R"({{"id":{},{}}},)", block.id, block.shape);
    json.back() = ']';
    json += fmt::format(R"(,"bounds":[0,0,{},{}],)", level_width, level_height);
  }
  json += R"("ticks":[)";
  Game game(faults, request.seed);
  std::size_t taken = 0;
  const auto step = [&](double frame_ms) {
    if (taken == request.pads.size() || game.is_over()) return false;
    game.step(request.pads[taken++], frame_ms);
    if (static_cast<int>(taken) < request.from) return true;
    if (json.back() != '[') json += ',';
    game.append_tick(json);
    return true;
  };
  double owed_ms = 1e-6;
  for (const double frame_ms : request.frames_ms) {
    for (owed_ms += std::min(frame_ms, 250.0); owed_ms >= tick_ms; owed_ms -= tick_ms) step(frame_ms);
  }
  while (request.frames_ms.empty() && step(tick_ms)) {
  }
  return json + "]}";
}

}  // namespace
}  // namespace castle

int main(int argc, char** argv) try {
  std::ios::sync_with_stdio(false);
  const castle::Faults faults({argv + 1, argv + argc});
  std::cout << R"({"protocol":1,"name":"castle","buttons":["left","right","jump","dash","down"],"levels":["keep"],)"
            << R"("features":["loop"],"fixed":{"tick_hz":60}})" << '\n'
            << std::flush;
  for (std::string line; std::getline(std::cin, line);) {
    try {
      std::cout << castle::answer_to(castle::parse_request(line), faults);
    } catch (const std::runtime_error& error) {
      std::cout << fmt::format(R"({{"error":"{}"}})", error.what());
    }
    std::cout << '\n' << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
