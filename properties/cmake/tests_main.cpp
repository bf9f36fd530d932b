// Compiled in the user's project, against the GoogleTest that it has.
#include "tickcheck/gtest.hpp"
#include "tickcheck/subject.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const tickcheck::Subject subject = tickcheck::subject();
  tickcheck::detail::PropertyTest::add_suite(
      TICKCHECK_SUITE, __FILE__, __LINE__, [&] { return subject.make_engine(subject.options); },
      {.expect_fail = subject.expect_fail}, tickcheck::detail::properties_of(subject));
  return RUN_ALL_TESTS();
}
