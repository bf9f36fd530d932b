#include "world/static_hash.hpp"

#include <bit>

#include "base/mix.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference::core {

StaticHash::Row StaticHash::row_of(const Bodies& bodies, const Body& body) {
  constexpr std::uint64_t base = 0xD1342543DE82EF95U;
  if (body.dead) return {};
  std::uint64_t hash = hash_of_nothing;
  for (const std::int64_t value : to_record(bodies, body)) hash = mix_in(hash, value);
  return {hash, base};
}

void StaticHash::update(Bodies& bodies) {
  const BodyList& statics = bodies.statics;
  const auto set_leaf = [&](std::size_t place) {
    tree_[leaves() + place] = place < statics.admitted ? row_of(bodies, statics.list[place]) : Row{};
  };
  const auto join = [&](std::size_t node) { tree_[node] = tree_[2 * node].then(tree_[2 * node + 1]); };
  if (bodies.unhashed.is_all() || statics.admitted >= leaves()) {
    tree_.assign(2 * std::bit_ceil(statics.admitted + 1), {});
    for (std::size_t place = 0; place < statics.admitted; ++place) set_leaf(place);
    for (std::size_t node = leaves() - 1; node > 0; --node) join(node);
  } else {
    for (const std::size_t place : bodies.unhashed.places()) {
      if (place >= leaves()) break;
      set_leaf(place);
      for (std::size_t node = (leaves() + place) / 2; node > 0; node /= 2) join(node);
    }
  }
  bodies.unhashed.clear();
}

// Newcomers have no place in the order yet, so they are sorted here.
std::uint64_t StaticHash::of_all(Bodies& bodies) {
  update(bodies);
  std::vector<Ref> newcomers;
  bodies.list_newcomers(bodies.statics, newcomers);
  Row all = tree_[1];
  for (const Ref ref : newcomers) all = all.then(row_of(bodies, bodies[ref]));
  return all.hash;
}

}  // namespace tickcheck::reference::core
