// The properties as GoogleTest cases. Link tickcheck::gtest and GoogleTest, and write at namespace scope:
//
//   TICKCHECK_PROPERTY_TESTS(MyEngineProperties, [] { return std::make_unique<MyEngine>(); });
//
// CheckSettings, such as {.cases = 500, .expect_fail = {"order-independence"}}, and then a list of properties, may
// follow.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "tickcheck/check.hpp"
#include "tickcheck/describe.hpp"

namespace tickcheck {

// `check_as_test`, for EXPECT_TRUE.
inline testing::AssertionResult holds(const Property& property, Engine& engine, const CheckSettings& settings = {}) {
  const TestOutcome outcome = check_as_test(property, engine, settings);
  return testing::AssertionResult(outcome.passed) << outcome.text;
}

// For EXPECT_TRUE: whether the engine meets the `expect` list of each scenario or worked case in the file.
inline testing::AssertionResult meets_expectations(Engine& engine, const std::string& path,
                                                   const CheckSettings& settings = {}) {
  const TestOutcome outcome = check_expectations_as_test(engine, path, settings);
  return testing::AssertionResult(outcome.passed) << outcome.text;
}

namespace detail {

class PropertyTest : public testing::Test {
 public:
  using MakeEngine = std::function<std::unique_ptr<Engine>()>;

  PropertyTest(const Property& property, MakeEngine make_engine, CheckSettings settings)
      : property_(property), make_engine_(std::move(make_engine)), settings_(std::move(settings)) {}

  static bool add_suite(const char* suite, const char* file, int line, const MakeEngine& make_engine,
                        const CheckSettings& settings = {},
                        std::span<const Property* const> properties = builtin_properties()) {
    for (const Property* property : properties) {
      std::string name(property->name());
      std::replace(name.begin(), name.end(), '-', '_');  // in a filter, '-' means "not"
      testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, file, line,
                            [=] { return new PropertyTest(*property, make_engine, settings); });
    }
    return true;
  }

 private:
  void TestBody() override {
    const std::unique_ptr<Engine> engine = make_engine_();
    if (const auto reason = property_.why_skipped(engine->greeting())) GTEST_SKIP() << *reason;
    EXPECT_TRUE(holds(property_, *engine, settings_));
  }

  const Property& property_;
  MakeEngine make_engine_;
  CheckSettings settings_;
};

}  // namespace detail
}  // namespace tickcheck

#define TICKCHECK_PROPERTY_TESTS(Suite, ...)                   \
  [[maybe_unused]] static const bool tickcheck_suite_##Suite = \
      ::tickcheck::detail::PropertyTest::add_suite(#Suite, __FILE__, __LINE__, __VA_ARGS__)
