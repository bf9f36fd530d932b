// The platformer with no window, for `tickcheck play`. It is built on the kit that `tickcheck init cpp-game` writes.
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <algorithm>

#include "rules.hpp"
#include "tickcheck_kit.hpp"

namespace platformer {
namespace {

namespace kit = tickcheck_kit;

kit::Shape shape_of(const tc::Box& box) { return kit::box(box.x, box.y, box.width, box.height); }

class Headless {
 public:
  Headless() {
    for (const tc::BodyId id : world().movers()) {
      if (world().body(id).tag == Enemy) enemies_.push_back(id);
    }
  }

  kit::Tick tick(const kit::Buttons& buttons, double /*seconds*/) {
    Controls& controls = platformer_.controls();
    controls.left.sample(buttons.contains("left"));
    controls.right.sample(buttons.contains("right"));
    controls.jump.sample(buttons.contains("jump"));
    controls.fire.sample(buttons.contains("fire"));
    controls.down.sample(buttons.contains("down"));
    platformer_.game().step();
    const bool wall_broke = std::ranges::any_of(world().events(), [](const tc::Event& event) {
      return event.type == tc::EventType::Died && (event.body.tag == Door || event.body.tag == Brick);
    });
    return {.bodies = bodies(),
            .state = {{"door open", door_is_open()}},
            .solids_changed = wall_broke,
            .reached = platformer_.won() ? "exit" : "",
            .over = platformer_.won() || platformer_.lost()};
  }

  // The lift is left out, since a solid is judged only while it rests.
  std::vector<kit::Shape> solids() {
    std::vector<kit::Shape> shapes;
    for (const tc::BodyId id : world().bodies()) {
      const tc::BodyState body = world().body(id);
      if (body.kind != tc::Kind::Static || body.tag == Switch || body.tag == Goal) continue;
      shapes.push_back(shape_of(body.box));
      shapes.back().one_way = body.tag == Ledge;
    }
    return shapes;
  }

  void frame(double seconds, const std::function<void(double)>& take_tick) {
    const tc::FramePlan plan = platformer_.game().loop().advance(tc::Milliseconds(seconds * 1000));
    for (auto left = plan.steps; left > 0; --left) take_tick(1.0 / 60);
  }

 private:
  tc::World& world() { return platformer_.game().world(); }
  bool door_is_open() { return !world().find(key::door); }

  std::vector<kit::Body> bodies() {
    std::vector<kit::Body> living;
    if (!platformer_.lost()) living.push_back({.id = 1, .shape = shape_of(world().body(key::player).box)});
    for (std::size_t index = 0; index < enemies_.size(); ++index) {
      if (!world().alive(enemies_[index])) continue;
      living.push_back({.id = 2 + index, .shape = shape_of(world().body(enemies_[index]).box)});
    }
    return living;
  }

  Platformer platformer_{History::None};
  std::vector<tc::BodyId> enemies_;
};

}  // namespace
}  // namespace platformer

int main() {
  using namespace platformer;
  return kit::serve<Headless>({.name = "platformer",
                               .buttons = {"left", "right", "jump", "fire", "down"},
                               .levels = {"tower"},
                               .start = [](const std::string&, std::uint64_t) { return std::make_unique<Headless>(); },
                               .tick = &Headless::tick,
                               .solids = &Headless::solids,
                               .bounds = [](Headless&) { return kit::Bounds{0, 0, screen_width, screen_height}; },
                               .frame = &Headless::frame,
                               .greeting = {{"step_height", std::to_string(character_reach)}}});
}
