// Sequences of calls to a World: with stale ids, extreme values, and calls from inside systems.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "targets/script.hpp"
#include "targets/targets.hpp"
#include "targets/world_model.hpp"
#include "tickcheck/reference/history.hpp"

namespace tickcheck::fuzz {
namespace {

using reference::World;
using Handle = reference::BodyId;

// What a game's own code throws.
struct GameError {};

class ApiSession {
 public:
  ApiSession(Script& script, const reference::WorldDef& def) : script_(script), world_(def) {
    add_score(world_, score_);
  }

  void run() {
    for (int calls = 0; calls < 300 && !script_.is_over(); ++calls) {
      call(script_.below(3) == 0 ? between_steps() : at_any_time());
      model_.compare_with(world_);
    }
  }

 private:
  using Call = void (ApiSession::*)();
  static constexpr std::size_t most_bodies = 40;
  static constexpr int most_steps = 48;

  Call at_any_time() {
    using S = ApiSession;
    return script_.one_of<Call>({&S::spawn, &S::spawn, &S::spawn, &S::kill, &S::move, &S::change, &S::reshape,
                                 &S::change_world, &S::submit, &S::read, &S::query, &S::cast});
  }

  Call between_steps() {
    using S = ApiSession;
    return script_.one_of<Call>({&S::step, &S::step, &S::step, &S::add_system, &S::save, &S::restore, &S::fork});
  }

  // A call is refused exactly when a value is out of range. Each draws all of its values, then calls the world.
  void call(Call which) {
    script_.take_spoilt();
    try {
      (this->*which)();
      expect(!script_.take_spoilt(), "bad-value-taken", "a value outside the limits was accepted");
    } catch (const std::invalid_argument& error) {
      if (!script_.take_spoilt()) throw Failure("good-value-refused", error.what());
    }
  }

  // Living, stale, empty or made up.
  Handle handle() {
    const std::size_t drawn = script_.byte();
    if (drawn >= 248 || model_.ids().empty()) return {script_.one_of({0U, 1U, ~0U}), script_.one_of({0U, ~0U})};
    return model_.ids()[drawn % model_.ids().size()];
  }

  void expect_answer(Handle id, bool answer) const {
    expect(answer == model_.is_alive(id), "stale-id", "a call took a stale id, or refused a living one");
  }

  void spoil_if_thin(const reference::BodyDef& def) {
    const bool discrete = world_.def().collision != reference::Collision::Swept;
    if (discrete && !def.sensor && std::min(def.box.width, def.box.height) < world_.def().thinnest_solid)
      script_.spoil();
  }

  void spawn() {
    if (model_.population() >= most_bodies) return;
    const reference::BodyDef def = script_.body();
    spoil_if_thin(def);
    if (model_.find(def.key)) script_.spoil();
    model_.spawned(world_.spawn(def), def);
  }

  void kill() {
    const Handle id = handle();
    expect_answer(id, world_.kill(id));
    model_.killed(id);
  }

  void move() {
    const Handle id = handle();
    if (script_.flag()) {
      const reference::Vec2 velocity = script_.velocity();
      return expect_answer(id, script_.flag() ? world_.set_velocity(id, velocity) : world_.add_impulse(id, velocity));
    }
    const reference::Vec2 to = script_.position();
    expect_answer(id, world_.teleport(id, to));
    if (!model_.is_alive(id)) return;
    const reference::Vec2 error = world_.body(id).box.position() - to;
    expect(std::abs(error.x) + std::abs(error.y) < 1e-6, "teleport-lost", "a body is not where it was just put");
  }

  void change() {
    namespace limits = reference::limits;
    const Handle id = handle();
    switch (script_.below(7)) {
      case 0: return expect_answer(id, world_.set_hp(id, std::nullopt));
      case 1: return expect_answer(id, world_.set_ai(id, std::nullopt));
      case 2: return expect_answer(id, world_.set_ai(id, script_.ai()));
      case 3: return expect_answer(id, world_.set_time_rate(id, script_.number(0.25, 0, limits::max_time_rate)));
      case 4: {
        const std::uint32_t layer = script_.byte();
        return expect_answer(id, world_.set_layers(id, layer, script_.byte()));
      }
      case 5:
        expect_answer(id, world_.set_hp(id, script_.number(1, -limits::max_hp, limits::max_hp)));
        return model_.is_alive(id) ? model_.made_mortal(id) : void();
      default:
        expect_answer(id, world_.set_tag(id, ++last_tag_));
        return model_.is_alive(id) ? model_.tagged(id, last_tag_) : void();
    }
  }

  void reshape() {
    namespace limits = reference::limits;
    const Handle id = handle();
    const bool alive = model_.is_alive(id);
    switch (script_.below(8)) {
      case 0: return expect_answer(id, world_.set_mass(id, script_.number(1, limits::min_mass, limits::max_mass)));
      case 1: return expect_answer(id, world_.set_friction(id, script_.number(0.125, 0, limits::max_friction)));
      case 2: return expect_answer(id, world_.set_restitution(id, script_.number(0.125, 0, 1)));
      case 3: return expect_answer(id, world_.set_character(id, script_.character()));
      case 4: return expect_answer(id, world_.drop_through(id));
      case 5: {
        const bool sensor = script_.flag();
        if (alive && world_.definition(id).sensor) spoil_if_thin({.box = world_.body(id).box, .sensor = sensor});
        return expect_answer(id, world_.set_sensor(id, sensor));
      }
      case 6: {
        const reference::Kind kind = script_.choice(reference::Kind::Kinematic);
        expect_answer(id, world_.set_kind(id, kind));
        return alive ? model_.changed_kind(id, kind) : void();
      }
      default: return resize(id);
    }
  }

  void resize(Handle id) {
    const auto side = [&] { return script_.number(2, reference::limits::min_size, reference::limits::max_size); };
    const reference::Box wanted{0, 0, side(), side()};
    const reference::Vec2 anchor{script_.number(0.125, 0, 1), script_.number(0.125, 0, 1)};
    if (!model_.is_alive(id)) return expect_answer(id, world_.set_size(id, wanted.size(), anchor));
    const reference::BodyDef before = world_.definition(id);
    spoil_if_thin({.box = wanted, .sensor = before.sensor});
    const bool done = world_.set_size(id, wanted.size(), anchor);
    const reference::Box now = world_.body(id).box;
    expect(done ? std::abs(now.width - wanted.width) < 1e-6 : now == before.box, "size-lost",
           "set_size did not do as it said");
  }

  void change_world() {
    score_ = script_.byte();
    if (script_.flag()) return world_.set_gravity(script_.vector(120, reference::limits::max_gravity));
    const int group = script_.one_of({0, 1, 2, 0, 1, 2, -1, reference::limits::groups});
    if (group < 0 || group >= reference::limits::groups) script_.spoil();
    const double rate = script_.number(0.25, 0, reference::limits::max_time_rate);
    world_.set_group_rate(group, rate);
    expect(std::abs(world_.group_rate(group) - rate) < 1e-6, "rate-lost", "a group's rate is not what was just set");
  }

  void submit() {
    if (model_.population() >= most_bodies) return;
    const reference::Input input =
        script_.input(script_.flag() ? reference::Target(handle()) : reference::Target(script_.key()));
    if (input.body) spoil_if_thin(*input.body);
    world_.submit(input);
    model_.queued(input);
  }

  void read() {
    const Handle id = handle();
    try {
      const reference::BodyState body = world_.body(id);
      expect_answer(id, true);
      expect(world_.definition(id).box == body.box && body.ai_state.has_value() == body.animation.has_value() &&
                 !name(body.ai_state.value_or(reference::AiState::Idle)).empty(),
             "wrong-body", "body() and definition() disagree");
      const std::vector<reference::Contact> contacts = world_.contacts(id);
      const auto other_of = [](const reference::Contact& contact) { return contact.other.id; };
      const Handle ground = world_.ground(id);
      expect(!ground || std::ranges::count(contacts, ground, other_of) == 1, "wrong-ground",
             "the ground is no contact");
    } catch (const std::out_of_range&) {
      expect_answer(id, false);
    }
  }

  reference::QueryFilter filter() {
    return {script_.one_of({reference::all_layers, 1U, 6U}), script_.flag(), handle()};
  }

  // A query reaches further than a body may be, so a value that is bad for a body need not be for a query.
  template <typename Ask>
  void ask_with_shape(Ask ask) {
    const reference::Vec2 at = script_.position();
    const reference::Box shape = script_.flag() ? script_.box() : reference::Box{at.x, at.y, 0, 0};
    const reference::Vec2 move = script_.position();
    const bool doubtful = script_.take_spoilt();
    try {
      ask(shape, move, filter());
    } catch (const std::invalid_argument&) {
      if (!doubtful) throw;
    }
  }

  void query() {
    ask_with_shape(
        [&](const auto& shape, auto /*move*/, const auto& filter) { check_box_query(world_, shape, filter); });
  }

  void cast() {
    ask_with_shape([&](const reference::Box& shape, reference::Vec2 move, const reference::QueryFilter& filter) {
      const reference::Vec2 from = shape.position();
      check_cast(world_, shape, move, filter,
                 shape.width == 0 ? world_.cast_ray(from, from + move, filter) : world_.cast_box(shape, move, filter));
    });
  }

  void step() {
    if (++steps_ > most_steps) return;
    const std::int64_t tick = world_.tick();
    const std::int64_t length_ns =
        script_.one_of<std::int64_t>({-1, -1, -1, -1, 0, 1, 8'000'000, 250'000'000, 60'000'000'000});
    model_.begin_step();
    try {
      length_ns < 0 ? world_.step() : world_.step(std::chrono::nanoseconds(length_ns));
      model_.end_step(world_, true);
    } catch (const GameError&) {
      model_.end_step(world_, false);
    }
    expect(world_.tick() == tick + 1 && world_.step_seconds() >= 0, "wrong-tick", "a step did not count as one");
  }

  void act_in_system() {
    if (script_.is_over()) return;
    model_.catch_up(world_);
    const int deed = script_.below(32);
    if (deed == 31) throw GameError{};
    if (deed == 30) return expect_no_step_in_step();
    if (deed < 16) call(at_any_time());
  }

  void expect_no_step_in_step() {
    try {
      script_.flag() ? world_.step() : void(world_.snapshot());
    } catch (const std::logic_error&) {
      return;
    }
    throw Failure("step-in-step", "a system was let step the world, or take its snapshot");
  }

  void add_system() {
    const auto data = [&] {
      return script_.one_of<const char*>({"position", "velocity", "hp", "contacts", "a", "b", "c"});
    };
    const std::string name = script_.one_of<const char*>({"one", "two", "three", "four", "five", "ai", ""});
    reference::SystemDef system{name, script_.choice(reference::Stage::Cleanup), {data(), data()}, {data()}};
    const int parts = script_.below(8);
    if (parts % 2 == 1) system.run = [this](World&) { act_in_system(); };
    if (parts >= 2) {
      system.each = [this](World& world, Handle id) {
        expect(world.alive(id), "dead-updated", "a system was given a dead body");
        act_in_system();
      };
    }
    if (parts == 0 || name.empty() || name == "ai" || systems_.contains(name)) script_.spoil();
    world_.add_system(std::move(system));
    systems_.insert(name);
    expect(to_string(world_.lag_report()).find(name) != std::string::npos, "system-lost",
           "the lag report lacks a system");
  }

  static void add_score(World& world, std::uint8_t& score) {
    world.add_state({"score", [&score] { return reference::Bytes{std::byte{score}}; },
                     [&score](std::span<const std::byte> bytes) { score = std::to_integer<std::uint8_t>(bytes[0]); }});
  }

  void save() {
    saved_ = Saved{world_.snapshot(), world_.hash(), model_};
    history_.keep(world_);
  }

  void restore() {
    if (!saved_) return;
    script_.flag() ? world_.restore(saved_->bytes) : void(history_.rewind(world_, 0));
    model_.restored(saved_->model);
    expect(world_.hash() == saved_->hash, "restored-hash", "a restored world has another hash");
    expect(world_.snapshot() == saved_->bytes, "restored-bytes", "a restored world has another snapshot");
  }

  // Against a copy of the present or of the past: the hash and the comparison must agree.
  void fork() {
    std::uint8_t score = 0;
    World copy({.broadphase = script_.one_of({reference::Broadphase::Grid, reference::Broadphase::Quadtree})});
    add_score(copy, score);
    const bool of_the_past = saved_ && script_.flag();
    copy.restore(of_the_past ? saved_->bytes : world_.snapshot());
    const std::optional<reference::Difference> difference = first_difference(world_, copy);
    if (difference && !of_the_past) throw Failure("restored-differs", "after a restore, " + to_string(*difference));
    expect(difference.has_value() == (world_.hash() != copy.hash()) && !(difference && to_string(*difference).empty()),
           "hash-disagrees", "the hash and first_difference disagree on whether two worlds differ");
  }

  struct Saved {
    reference::Bytes bytes;
    std::uint64_t hash = 0;
    WorldModel model;
  };

  Script& script_;
  std::uint8_t score_ = 0;
  World world_;
  WorldModel model_;
  std::optional<Saved> saved_;
  reference::History history_{0};  // has the same tick
  std::set<std::string> systems_;
  std::uint64_t last_tag_ = 0;
  int steps_ = 0;
};

class ApiTarget final : public Target {
 public:
  std::vector<std::string> examples() const override { return example_scripts(); }

 private:
  Outcome run(std::string_view input, Guide& /*guide*/) override {
    Script script(input);
    const reference::WorldDef def = script.world();
    if (!script.take_spoilt()) {
      ApiSession(script, def).run();
      return {.status = CaseStatus::Exercised};
    }
    try {
      const World world(def);
    } catch (const std::invalid_argument&) {
      return {.status = CaseStatus::Ran};
    }
    throw Failure("bad-value-taken", "a world was made with a setting outside the limits");
  }
};

}  // namespace

std::unique_ptr<Target> make_api_target() { return std::make_unique<ApiTarget>(); }

}  // namespace tickcheck::fuzz
