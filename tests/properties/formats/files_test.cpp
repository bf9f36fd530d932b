#include "support/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "formats/finding_store.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch_folder.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string read_refusal(const std::string& path, ReadLimits limits = {}) {
  return refusal_of([&] { read_text(path, limits); });
}

// Stands in for a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(Files, WhatCannotBeReadIsNamed) {
  const ScratchFolder folder;
  EXPECT_EQ(read_refusal(folder.path()), folder.path() + ": a directory, not a file");
  EXPECT_THAT(read_refusal(folder.path("a\x1b")), HasSubstr(R"(a\x1b: cannot be read: No such file)"));
  EXPECT_EQ(read_refusal("/dev/zero", {.max_bytes = 1 << 20}), "/dev/zero: too large: the limit is 1 MiB");
  std::filesystem::resize_file(folder.write("huge", ""), max_file_bytes + 1);
  EXPECT_THAT(read_refusal(folder.path("huge")), HasSubstr("too large: the limit is 256 MiB"));
}

TEST(Files, APipeIsReadToItsEndButNotWaitedOnForEver) {
  const ScratchFolder folder;
  const std::string pipe = folder.path("pipe");
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_THAT(read_refusal(pipe, {.max_silence_ms = 20}), HasSubstr("nothing came from it for 0.02 s"));
  const std::string content(300'000, 'x');
  const std::jthread writer([&] { write_file(pipe, content); });
  EXPECT_EQ(read_text(pipe), content);
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const std::string path = folder.write("kept", "old");
  const std::string refusal = refusal_of([&] {
    const FileSizeLimit limit(10);
    write_file(path, std::string(100, 'x'));
  });
  EXPECT_THAT(refusal, HasSubstr("kept: cannot be written"));
  EXPECT_EQ(read_text(path), "old");
  EXPECT_THAT(folder.names(), ElementsAre("kept"));
}

TEST(Files, WritingMakesFoldersAndKeepsLinks) {
  const ScratchFolder folder;
  write_file(folder.path("a/b/real"), "first");
  std::filesystem::create_symlink("a/b/real", folder.path("link"));
  write_file(folder.path("link"), "second");
  EXPECT_EQ(read_text(folder.path("a/b/real")), "second");
  EXPECT_THROW(write_file(folder.path("a"), "text"), InputError);
}

TEST(FindingStore, ANameFollowsTheFaultAndNotTheSeed) {
  Finding finding = load_finding(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json");
  const std::string name = finding_file_name(finding);
  EXPECT_THAT(name, testing::MatchesRegex("no-tunneling-[0-9a-f]{8}\\.json"));
  finding.seed = 5;
  EXPECT_EQ(finding_file_name(finding), name);
  finding.scenarios[0].ticks = 2;
  EXPECT_NE(finding_file_name(finding), name);
  finding.property = "../up";
  EXPECT_THAT(finding_file_name(finding), testing::StartsWith("---up-"));
}

TEST(FindingStore, ADamagedFileDoesNotHideTheOthers) {
  const ScratchFolder folder;
  const std::string path =
      save_finding(load_finding(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json"), folder.path());
  folder.write("cut.json", read_text(path).substr(0, 200));
  folder.write("page.html", "<p>");
  ASSERT_EQ(::mkfifo(folder.path("pipe.json").c_str(), 0600), 0);
  const StoredFindings stored = load_findings(folder.path());
  EXPECT_THAT(stored.findings, ElementsAre(testing::Field(&StoredFinding::path, path)));
  EXPECT_THAT(stored.problems, ElementsAre(HasSubstr("cut.json:")));
  EXPECT_THAT(load_findings(folder.path("none")).problems, testing::IsEmpty());
}

TEST(FindingStore, ItsScenariosMustBeValid) {
  const ScratchFolder folder;
  Finding finding = load_finding(PROJECT_FOLDER "/tests/properties/formats/files/finding-1.json");
  const auto refusal = [&] { return refusal_of([&] { load_finding(save_finding(finding, folder.path())); }); };
  finding.scenarios[0].bodies[1].mass = 0;
  EXPECT_THAT(refusal(), HasSubstr(": scenarios[0].bodies[1].mass: must be from"));
  finding.scenarios.clear();
  EXPECT_THAT(refusal(), HasSubstr("a finding needs a scenario"));
}

}  // namespace
}  // namespace tickcheck
