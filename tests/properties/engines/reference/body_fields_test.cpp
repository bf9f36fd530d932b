// Takes each row of the table of a body's fields through everything that should follow from it.
#include "model/body_fields.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engines/reference/convert.hpp"
#include "formats/scenario_json.hpp"
#include "generate/conform.hpp"
#include "generate/shrinks.hpp"
#include "generate/simplicity.hpp"
#include "model/features.hpp"

namespace tickcheck {
namespace {

const Scenario plain_world{.bodies = {{.id = 1, .box = {{0, 0}, {10, 10}}}}, .ticks = 1};

// Calls test(field, the plain world with that one field changed).
template <typename Test>
void with_each_field_set(Test test) {
  for_each_body_field([&]<typename Value>(const BodyField<Value>& field) {
    SCOPED_TRACE(field.key);
    Scenario world = plain_world;
    Value& value = world.bodies[0].*field.member;
    if constexpr (std::is_same_v<Value, std::optional<Ai>>) {
      value = Ai{1, 2, 3, 4};
    } else if constexpr (std::is_integral_v<Value>) {
      value = !value;
    } else {
      value = field.typical[0];
    }
    ASSERT_TRUE(is_valid(world) && world != plain_world);
    test(field, world);
  });
}

TEST(BodyFields, EachHasAMemberOfItsOwn) {
  with_each_field_set([](const auto& field, const Scenario& world) {
    for_each_body_field(
        [&](const auto& other) { EXPECT_EQ(other.is_default(world.bodies[0]), other.key != field.key); });
  });
}

TEST(BodyFields, EachSurvivesAFileAndTheReference) {
  with_each_field_set([](const auto&, const Scenario& world) {
    EXPECT_TRUE(parse_scenario(format_scenario(world), "") == world);
    EXPECT_TRUE(from_reference(to_reference(world.bodies[0])) == world.bodies[0]);
  });
}

TEST(BodyFields, EachIsKeptFromAnEngineThatLacksItsFeature) {
  with_each_field_set([](const auto& field, Scenario world) {
    EXPECT_EQ(features_used(world), Features{field.feature});
    EXPECT_TRUE(conform(world, {}) && world == plain_world);
  });
}

TEST(BodyFields, EachCanBeShrunkAway) {
  with_each_field_set([](const auto&, const Scenario& world) {
    EXPECT_LT(complexity_of(plain_world), complexity_of(world));
    EXPECT_TRUE(std::ranges::any_of(shrinking_edits(world, false), [&](const Edit& edit) {
      Scenario shrunk = world;
      edit(shrunk);
      return shrunk == plain_world;
    }));
  });
}

}  // namespace
}  // namespace tickcheck
