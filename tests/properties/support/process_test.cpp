#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "support/conversation.hpp"
#include "support/shared_memory.hpp"

namespace tickcheck {
namespace {

TEST(Conversations, SeveralAtOnceEachComeToTheirOwnEnd) {
  Conversation silent(run_shell("exec sleep 600"));
  Conversation echo(run_shell("echo starting; exec cat"));
  Conversation dying(run_shell("read line; exit $STATUS", {"STATUS=5"}));
  const std::array all = {&silent, &echo, &dying};
  const std::string longer_than_a_pipe = "{" + std::string(1 << 20, 'x') + "\n";
  for (Conversation* each : all) {
    each->say(each == &dying ? "{\n" : longer_than_a_pipe);
    each->expect(each == &silent ? 0.2 : 60);
  }
  std::array<std::optional<Heard>, 3> heard;
  while (!heard[0] || !heard[1] || !heard[2]) {
    Conversation::wait_for_any(all);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!heard[i]) heard[i] = all[i]->heard();
    }
  }
  EXPECT_EQ(heard[0]->what, Heard::What::Silence);
  EXPECT_TRUE(heard[1]->line == longer_than_a_pipe);
  EXPECT_EQ(echo.log().text(), "starting\n");
  EXPECT_EQ(heard[2]->what, Heard::What::Ended);
  EXPECT_EQ(dying.end().describe(), "exit status 5");
}

TEST(Conversations, AnAnswerBeginsWithTheWholeMark) {
  Conversation child(run_shell("echo fou; printf fo; sleep 0.05; echo 'und 1' >&2; echo '{}'"), ErrorStream::OutputPipe,
                     "found ");
  EXPECT_TRUE(child.finish_within(60));
  EXPECT_EQ(child.take_answer(), "found 1\n");
  EXPECT_EQ(child.take_answer(), std::nullopt);
  EXPECT_EQ(child.log().text(), "fou\n{}\n");
}

TEST(Conversations, AProgramThatIsMissingSaysSo) {
  Conversation child(run_executable({"./no such program"}));
  EXPECT_TRUE(child.finish_within(60));
  EXPECT_EQ(child.end().describe(), "exit status 127");
  EXPECT_THAT(child.log().text(), testing::StartsWith("./no such program cannot be started"));
}

TEST(Conversations, SharedMemoryOutlastsAKilledChild) {
  const SharedMemory<int> number;
  Conversation child([&] {
    *number = 7;
    return write_all(STDOUT_FILENO, "{\n") ? ::pause() : 1;
  });
  EXPECT_EQ(child.listen(60).what, Heard::What::Line);
  EXPECT_FALSE(child.finish_within(0));
  EXPECT_THAT(child.end().describe(), testing::StartsWith("signal 9"));
  EXPECT_EQ(*number, 7);
}

}  // namespace
}  // namespace tickcheck
