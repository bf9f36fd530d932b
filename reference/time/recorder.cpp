#include "time/recorder.hpp"

namespace tickcheck::reference {

Recorder::Recorder(const LoopDef& loop) {
  recording_.policy = loop.policy->name();
  recording_.max_frame_ms = loop.max_frame_ms;
}

Input Recorder::add_input(const World& world, Input input) {
  Input named = input;
  if (input.action == Action::Spawn) {
    while (input.body->key == 0) {
      if (const Key key = next_key_++; !world.find(key)) input.body->key = key;
    }
    if (will_be_taken(world, input.body->key)) return input;
    named = input = Input::spawn(*input.body);
  } else if (input.target.id) {
    if (!world.alive(input.target.id)) return input;
    named.target = key_of(world, input.target.id);
  }
  if (named.target.key != 0) recording_.inputs.push_back({next_tick(), named});
  return input;
}

void Recorder::begin_tick(const World& world, std::optional<std::chrono::nanoseconds> length) {
  if (recording_.ticks.empty()) read_start(world);
  recording_.ticks.push_back(length);
}

void Recorder::mark(const World& world) {
  const bool queued = !recording_.inputs.empty() && recording_.inputs.back().tick == next_tick();
  if (queued) inputs_at_mark_[world.tick()] = recording_.inputs.size();
}

void Recorder::rewind(const World& world) {
  if (!recording_.ticks.empty()) recording_.ticks.resize(world.tick() - first_tick_);
  inputs_at_mark_.erase(inputs_at_mark_.upper_bound(world.tick()), inputs_at_mark_.end());
  const auto mark = inputs_at_mark_.find(world.tick());
  const std::size_t still_queued = mark == inputs_at_mark_.end() ? 0 : mark->second;
  std::vector<RecordedInput>& inputs = recording_.inputs;
  while (inputs.size() > still_queued && inputs.back().tick >= next_tick()) inputs.pop_back();
}

Recording Recorder::finish(const World& world) const {
  Recorder copy = *this;
  if (recording_.ticks.empty()) copy.read_start(world);
  for (const BodyId id : world.movers()) {
    copy.recording_.end.push_back(world.body(id));
    copy.recording_.end.back().key = copy.key_of(world, id);
  }
  // Those still queued have not acted.
  std::erase_if(copy.recording_.inputs, [&](const RecordedInput& input) { return input.tick == next_tick(); });
  return std::move(copy.recording_);
}

void Recorder::read_start(const World& world) {
  first_tick_ = world.tick();
  recording_.world = world.def();
  recording_.start.clear();
  for (const BodyId id : world.bodies()) {
    recording_.start.push_back(world.definition(id));
    recording_.start.back().key = key_of(world, id);
  }
}

Key Recorder::key_of(const World& world, BodyId id) {
  if (const Key key = world.body(id).key; key != 0) return key;
  Key& lent = lent_keys_[id];
  while (lent == 0 || world.find(lent)) lent = next_key_++;
  return lent;
}

// Whether a spawn queued now will find its key in use, and so do nothing.
bool Recorder::will_be_taken(const World& world, Key key) const {
  const std::vector<RecordedInput>& inputs = recording_.inputs;
  for (auto queued = inputs.rbegin(); queued != inputs.rend() && queued->tick == next_tick(); ++queued) {
    if (queued->input.target.key != key) continue;
    if (queued->input.action == Action::Kill) return false;
    if (queued->input.action == Action::Spawn) return true;
  }
  return static_cast<bool>(world.find(key));
}

}  // namespace tickcheck::reference
