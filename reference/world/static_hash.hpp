// A hash of the living statics in their order, at a cost that follows what changed. It is a polynomial hash, so that of
// a row follows from those of its two halves, and a segment tree holds the halves.
#pragma once

#include "world/bodies.hpp"

namespace tickcheck::reference::core {

class StaticHash {
 public:
  std::uint64_t of_all(Bodies& bodies);
  // Of one that has been admitted, as of the last call of of_all.
  std::uint64_t of_one(Ref ref) const { return tree_[leaves() + (ref - first_static)].hash; }

 private:
  // The default is that of no bodies.
  struct Row {
    std::uint64_t hash = 0;
    std::uint64_t scale = 1;  // the base, to the power of their count

    Row then(const Row& next) const { return {hash * next.scale + next.hash, scale * next.scale}; }
  };

  static Row row_of(const Bodies& bodies, const Body& body);
  std::size_t leaves() const { return tree_.size() / 2; }
  void update(Bodies& bodies);

  std::vector<Row> tree_;  // node n has the children 2n and 2n + 1
};

}  // namespace tickcheck::reference::core
