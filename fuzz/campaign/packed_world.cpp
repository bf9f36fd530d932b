#include "campaign/packed_world.hpp"

#include <cstring>
#include <type_traits>

namespace tickcheck {
namespace {

struct Packer {
  template <typename Value>
  void value(const Value& item) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  }
  template <typename List>
  void list(const List& items) {
    static_assert(std::is_trivially_copyable_v<typename List::value_type>);
    value(items.size());
    if (!items.empty()) bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items.front());
  }
  void frames(const std::optional<std::vector<double>>& frames_ms) {
    value<char>(frames_ms ? 1 : 0);
    if (frames_ms) list(*frames_ms);
  }

  std::string bytes;
};

struct Unpacker {
  void take(void* to, std::size_t size) {
    is_whole = is_whole && size <= bytes.size();
    if (!is_whole || size == 0) return;
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  }
  template <typename Value>
  void value(Value& item) {
    take(&item, sizeof item);
  }
  template <typename List>
  void list(List& items) {
    std::size_t count = 0;
    value(count);
    is_whole = is_whole && count <= bytes.size() / sizeof items.front();
    if (is_whole) items.resize(count);
    take(items.data(), items.size() * sizeof items.front());
  }
  void frames(std::optional<std::vector<double>>& frames_ms) {
    char has_frames = 0;
    value(has_frames);
    if (has_frames != 0) list(frames_ms.emplace());
  }

  std::string_view bytes;
  bool is_whole = true;
};

// A scenario that gains a member no longer compiles here. Expectations are left out: they hold for no mutated world.
template <typename Coder, typename World>
void code_world(Coder& coder, World& world) {
  auto& [tick_hz, max_frame_ms, gravity, bodies, inputs, ticks, frames_ms, time_scales, rewinds, expect] =
      world.scenario;
  coder.list(world.label);
  coder.value(tick_hz);
  coder.value(max_frame_ms);
  coder.value(gravity);
  coder.list(bodies);
  coder.list(inputs);
  coder.value(ticks);
  coder.frames(frames_ms);
  coder.list(time_scales);
  coder.list(rewinds);
}

}  // namespace

std::string pack_world(const WorldInput& world) {
  Packer packer;
  code_world(packer, world);
  return std::move(packer.bytes);
}

std::optional<WorldInput> unpack_world(std::string_view bytes) {
  Unpacker unpacker{bytes};
  WorldInput world;
  code_world(unpacker, world);
  if (!unpacker.is_whole || !unpacker.bytes.empty()) return std::nullopt;
  return world;
}

}  // namespace tickcheck
