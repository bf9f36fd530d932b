// Asking a world what is where.
#pragma once

#include <cstdint>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

struct QueryFilter {
  std::uint32_t mask = all_layers;  // finds a body whose layer is in it
  bool sensors = false;             // finds sensors too
  BodyId ignore = {};               // such as the one that is looking
};

struct CastHit {
  BodyId id = {};
  double fraction = 0;  // of the way, from 0 to 1
  Vec2 position = {};   // where the ray, or the box's top-left corner, is then
  Vec2 normal = {};     // out of the face that was hit; zero if the cast began inside

  bool operator==(const CastHit&) const = default;
};

}  // namespace tickcheck::reference
