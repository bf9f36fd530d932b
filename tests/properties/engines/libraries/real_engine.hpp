// A test that runs on outside engines by name. The linked ones are quick, and those from npm go under Full*.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "engines/builtin.hpp"

namespace tickcheck::sketch {

class RealEngine : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!catalog.find(GetParam())->make) GTEST_SKIP() << "`./run engines` sets it up";
    engine = catalog.make(GetParam());
  }

  std::unique_ptr<Engine> continuous() const { return catalog.make(GetParam(), {{"continuous", "on"}}); }
  double tolerance() const { return engine->greeting().tolerance; }

  Catalog catalog = builtin_catalog();
  std::unique_ptr<Engine> engine;
};

inline auto linked_engines() { return testing::Values("box2d", "box2d3-native", "chipmunk", "bullet", "ode"); }
inline auto npm_engines() { return testing::Values("havok", "physx", "box2d3", "rapier", "phaser", "matter"); }
inline std::string engine_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace tickcheck::sketch
