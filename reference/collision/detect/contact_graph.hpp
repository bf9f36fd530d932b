// The resolver's working copy of the bodies that may meet something (the nodes), and of their candidate pairs. Finding
// which pairs touch is the narrow phase. A body with no pair never enters the graph.
#pragma once

#include <array>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "base/branchless.hpp"
#include "geometry/gaps.hpp"
#include "geometry/path.hpp"
#include "world/state.hpp"

namespace tickcheck::reference::core {

using NodeIndex = std::uint32_t;
inline constexpr std::uint32_t none = ~std::uint32_t{0};

// A time within a step, just fine enough to put events in order.
using Moment = std::uint32_t;

// The part of a step that one move takes.
struct Period {
  Moment begin = 0;
  Moment length = 0;

  Moment at(Instant time) const { return begin + static_cast<Moment>(((time >> (instant_bits - 30)) * length) >> 30); }
  Period part(std::uint32_t index, std::uint32_t count) const {
    return {begin + length / count * index, length / count};
  }
};

inline constexpr Period depenetration_period{0, 1U << 28};
inline constexpr Period moving_period{1U << 28, 1U << 31};
inline constexpr Period settling_period{9U << 28, 1U << 29};  // of characters
inline constexpr Period pushing_period{3U << 30, 1U << 28};
inline constexpr Moment end_of_step = ~Moment{0};

struct Node {
  Aabb box;
  Vec wish{};  // the move that it would make if nothing were in its way
  Path path;
  Fixed carried_speed = 0;  // of the platform that it rides, across gravity
  Ref ref = 0;
  Kind kind = Kind::Static;
  bool one_way = false;
  bool sensor = false;
  bool dropping = false;
  std::array<bool, 2> follows{};  // it was stopped by a body that was going its way
  std::array<std::uint8_t, 2> stops{};

  Node(const Body& body, Ref place)
      : box(body.box),
        ref(place),
        kind(body.kind),
        one_way(body.one_way),
        sensor(body.sensor),
        dropping(body.dropping) {}
};

// Every normal points from `a` to `b`, and `a` is the earlier in the canonical order.
struct alignas(16) Pair {
  NodeIndex a = 0;
  NodeIndex b = 0;
  Moment began = end_of_step;            // the first press, or the entry to a sensor
  Moment ended = 0;                      // the last moment in a sensor
  std::uint16_t version = 0;             // counts changes to the two paths; a queued hit of an older version is void
  Normal exit_normal;                    // if they began the step overlapping
  Normal touch;                          // at the start of the move at hand
  Normal rest;                           // at the start of their own moves
  Normal push;                           // a kinematic ran into the other; only the push deals with them from then on
  std::array<std::int8_t, 2> pressed{};  // on each axis, the sign of the normal along which they pressed
  bool sensor = false;
  bool overlapping = false;  // at the start of the move at hand
  bool adjoining = false;    // they touch or overlap, as of find_adjoining

  bool was_pressed() const { return (pressed[0] | pressed[1]) != 0; }
  bool was_sensed() const { return all_of(sensor, began <= ended); }
  NodeIndex low(Normal normal) const { return choose(normal.sign > 0, a, b); }
  NodeIndex high(Normal normal) const { return choose(normal.sign > 0, b, a); }

  void press(Normal normal, Moment when) {
    pressed[normal.axis] = normal.sign;
    began = std::min(began, when);
  }

  void press_if(bool presses, Normal normal, Moment when) {
    pressed[normal.axis] = choose(presses, normal.sign, pressed[normal.axis]);
    began = std::min(began, choose(presses, when, end_of_step));
  }

  void sense(Moment from, Moment to) {
    began = std::min(began, from);
    ended = std::max(ended, to);
  }
};

class ContactGraph {
 public:
  std::vector<Node> nodes;
  std::vector<Pair> pairs;  // sorted by key
  bool any_overlap = false;
  bool any_kinematic = false;
  bool any_sensor = false;
  bool any_one_way = false;
  bool any_friction = false;
  bool touches_stale = false;  // a node has moved since they were found
  bool moves_fitted = false;   // Impacts::fit_moves has seen every mover where it is now
  int carry_axis = 0;          // of each node's carried_speed

  void clear(const Bodies& bodies);
  // Replaces the pairs, and keeps the nodes that there are, and the presses of the pairs that stay.
  void load(const Bodies& bodies, std::span<const PairKey> keys);
  // The body's node, which is added if the graph lacks it.
  NodeIndex node_of(const Bodies& bodies, Ref ref);
  Pair make_pair(const Bodies& bodies, PairKey both);

  // Of each node.
  std::span<const Ref> refs() const { return {refs_.data(), nodes.size()}; }
  auto all_pairs() const { return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(pairs.size())); }
  PairKey key_of(const Pair& pair) const { return PairKey{refs_[pair.a]} << 32 | refs_[pair.b]; }
  bool is_solid(const Pair& pair, Normal normal) const {
    return is_solid_between(nodes[pair.a], nodes[pair.b], normal);
  }

  // Sets each pair's `touch` and `overlapping` from where the nodes are now.
  void find_touches();
  void find_touch(Pair& pair) {
    const Node& a = nodes[pair.a];
    const Node& b = nodes[pair.b];
    const Gaps gaps(a.box, b.box);
    pair.overlapping = false;
    pair.touch = gaps.touch();
    if (gaps.overlap() || pair.sensor || pair.push || (any_one_way && (a.one_way || b.one_way))) [[unlikely]]
      find_special_touch(pair);
  }
  void find_adjoining() {
    for (Pair& pair : pairs) pair.adjoining = Gaps(nodes[pair.a].box, nodes[pair.b].box).adjoin();
  }

 private:
  NodeIndex& entry(Ref ref) { return entries_[ref % first_static + ref / first_static * movers_]; }
  void number_bodies(const Bodies& bodies, std::span<const PairKey> keys);
  void reload(const Bodies& bodies, std::span<const PairKey> keys);
  void find_special_touch(Pair& pair);

  void add_node(const Body& body, Ref ref) {
    nodes.emplace_back(body, ref);
    any_one_way |= body.one_way;
    any_kinematic |= body.kind == Kind::Kinematic;
    any_sensor |= body.sensor;
    any_friction |= body.rough;
    moves_fitted &= body.kind == Kind::Static;
  }

  std::uint32_t movers_ = 0;
  std::vector<NodeIndex> entries_;   // the node of each mover, and then of each static
  std::vector<Ref> refs_;            // of each node again, where more of them fit in the cache
  std::vector<Pair> earlier_pairs_;  // as they were before the last load
};

}  // namespace tickcheck::reference::core
