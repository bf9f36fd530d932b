#include "engines/samples/mutant/capacity.hpp"

#include <climits>
#include <cmath>
#include <map>
#include <utility>

#include "engines/samples/mutant/world.hpp"

namespace tickcheck::mutant {
namespace {

bool is_asleep(const Piece* piece) { return piece != nullptr && piece->steps_on_floor >= 600; }

// The 257th handle equals the first, and so names another body.
bool has_no_handle(Counters& counters, const Input& input) {
  if (input.action == Action::Spawn && ++counters.spawns > 256) counters.without_handle.insert(input.id);
  return input.action != Action::Spawn && counters.without_handle.contains(input.id);
}

void fill_cells(Pieces& pieces) {
  constexpr double cell_px = 128;
  std::map<std::pair<double, double>, int> walls_in_cell;  // by the top-left corners of both
  std::vector<Box> full_cells;
  for (Piece& wall : pieces) {
    if (!wall.is(Kind::Static)) continue;
    const auto holds_it = [&](const Box& cell) {
      return shared_px(cell, wall.box, 0) > 0 && shared_px(cell, wall.box, 1) > 0;
    };
    wall.left_out = std::ranges::any_of(full_cells, holds_it);
    const Vec2 cell =
        Vec2{std::floor(wall.box.position.x / cell_px), std::floor(wall.box.position.y / cell_px)} * cell_px;
    if (++walls_in_cell[{cell.x, cell.y}] == 64) full_cells.push_back({cell, {cell_px, cell_px}});
  }
}

}  // namespace

std::vector<Input> admit_inputs(World& world, std::vector<Input> inputs) {
  if (world.has(Fault::QueueHolds256Inputs) && inputs.size() > 256) inputs.resize(256);
  if (world.has(Fault::TickCounterWraps) && world.counters.steps + 1 >= 1024) inputs.clear();
  if (world.has(Fault::TickCounter16Bits) && world.counters.steps + 1 >= 65'536) inputs.clear();
  std::erase_if(inputs, [&](const Input& input) {
    if (world.has(Fault::PoolLeaksSlots)) return input.action == Action::Spawn && ++world.counters.spawns > 8192;
    if (world.has(Fault::HandlesWrap)) return has_no_handle(world.counters, input);
    const bool steers = input.action == Action::Velocity || input.action == Action::Impulse;
    return world.has(Fault::SleeperIgnoresInputs) && steers && is_asleep(world.find(input.id));
  });
  return inputs;
}

void fill_buffers(World& world) {
  if (world.has(Fault::CellHolds64Walls)) return fill_cells(world.pieces);
  const bool is_rebuilding = world.has(Fault::RebuildLosesWalls) && (world.counters.steps + 1) % 600 == 0;
  const int room_for_walls = world.has(Fault::TreeHolds1024Walls) ? 1024
                             : world.has(Fault::WallIndex15Bits)  ? 32'768
                                                                  : INT_MAX;
  int walls = 0;
  int movers = 0;
  for (Piece& piece : world.pieces) {
    piece.left_out = piece.is(Kind::Static) ? is_rebuilding || ++walls > room_for_walls
                                            : world.has(Fault::ListHolds256Movers) && ++movers > 256;
    if (piece.left_out && !piece.is(Kind::Static)) piece.wish = {};
  }
}

void count_step(World& world) {
  ++world.counters.steps;
  if (world.has(Fault::BufferHolds64Enters)) {
    int enters = 0;
    std::erase_if(world.events, [&](const Event& event) { return event.type == EventType::Enter && ++enters > 64; });
  }
  if (world.has(Fault::ContactSerialWraps)) {
    std::erase_if(world.events, [&](const Event& event) {
      return event.type == EventType::Contact && ++world.counters.contacts > 4096;
    });
  }
}

Vec2 drift_of(const World& world, const Piece& piece) {
  return world.has(Fault::RestingBodySinks) ? Vec2{0, 1.1e-5 * piece.steps_on_floor} : Vec2{};
}

bool is_in_history(const World& present, const World& snapshot) {
  const int age = present.counters.steps - snapshot.counters.steps;
  if (present.has(Fault::HistoryHolds16384Ticks)) return age <= 16'384;
  return !present.has(Fault::HistoryHolds256Ticks) || age <= 256;
}

}  // namespace tickcheck::mutant
