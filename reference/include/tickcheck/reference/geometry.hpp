// Units are pixels and seconds, and y points down.
#pragma once

namespace tickcheck::reference {

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;

  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

// Boxes that only touch do not overlap.
struct Box {
  double x = 0;  // of the top-left corner
  double y = 0;
  double width = 0;
  double height = 0;

  Vec2 position() const { return {x, y}; }
  Vec2 size() const { return {width, height}; }
  Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  bool operator==(const Box&) const = default;
};

}  // namespace tickcheck::reference
