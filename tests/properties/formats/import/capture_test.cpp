#include "properties/formats/import/importing.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;
using CaptureFile = Importing;
using FrameList = std::vector<double>;

const FrameList two_frames = {16.5, 1250.25};

const std::string crowded_capture =
    "Application,ProcessID,SwapChainAddress,msBetweenPresents\n"
    "dwm.exe,1,0xA,1\ngame.exe,2,0x0,2\ndwm.exe,1,0xA,1\ngame.exe,2,0xB,3\ntool.exe,3,0xB,5\n"
    "dwm.exe,1,0xA,1\ngame.exe,2,0xB,4\ntool.exe,4,0xB,6\n";

TEST_F(CaptureFile, EveryToolGivesTheSameFrames) {
  for (const char* text : {
           "Application,ProcessID,Dropped,MsBetweenPresents\ng,1,1,16.5\ng,1,0,1250.25\n",
           ("Application,ProcessID,FrameType,FrameTime,DisplayedTime\n"
            "g,1,Application,16.5,NA\ng,1,Application,1250.25,1\n"),
           "Application,MsBetweenAppStart,MsBetweenPresents\ng,1,16.5\ng,2,1250.25\n",
           "Application,MsBetweenPresents,Dropped,GPU\ng,16.5,0,\"Card, \"\"big\"\"\"\ng,1250.25,0",
           "//GameName=A, B\n//Comment=\"\nApplication,MsBetweenPresents\ng,16.5\ng,1250.25\n",
           R"({"Hash": "", "Info": {"ProcessName": "g"}, "Runs": [{"CaptureData": {"MsBetweenPresents": [16.5],
               "Dropped": null}}, {"CaptureData": {"MsBetweenPresents": [1250.25]}}]})",
           ("v1\n0.8\n---SYSTEM INFO---\nos,cpu\nArch,X\n---FRAME METRICS---\n"
            "fps,frametime,elapsed\n60,16.5,0\n0.8,1250.25,1250250000\n"),
           "os,cpu\nArch,X\nfps,frametime,elapsed\n60,16500,0\n0.8,1250250,1250250\n",
           "fps,frametime\n60,16500000\n0.8,1250250000\n",
           "Frame, Time (ms)\n    1,     0.100\n    2,    16.600\n    3,  1266.850\n",
           "frame,dt_s\n1,0.0165\n2,1.25025\n",
           "Frame time (\u00B5s)\n16500\n1250250\n",
           "16.5\n1250.25",
       }) {
    EXPECT_EQ(frames(text), two_frames) << text;
    EXPECT_EQ(warnings, "") << text;
  }
}

TEST_F(CaptureFile, AResavedFileGivesTheSameFrames) {
  for (const char* text : {
           "Application;MsBetweenPresents\r\ng;16,5\r\ng;1.250,25\r\n",
           "sep=;\nApplication;MsBetweenPresents;;\n;;;\ng;16,5;;\n\ng;1\u00A0250,25;;\n",
           "\uFEFFAPPLICATION\tMSBETWEENPRESENTS\ng\t16.5\ng\t1,250.25\n",
           "Frame time, second try\n\n\"Application\",\"Ms Between Presents\"\n\"g\",\"16,5\"\n\"g\",\"1250,25\"\n",
           ",Application,MsBetweenPresents\n,g,1.65e1\n,Application,MsBetweenPresents\n,g,1250.25 ms\n",
           "Frame time, ms\n16,5\n1250,25\n",
           "# my laptop\n16,5\n\n# later\n1250,25\n",
           "16.5,\n1250.25,\n",
       }) {
    EXPECT_EQ(frames(text), two_frames) << text;
  }
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string_view("16.5\r\n1250.25\r\n")) utf16 += {letter, '\0'};
  EXPECT_EQ(frames(utf16), two_frames);
}

TEST_F(CaptureFile, Windows1252GivesTheSameFrames) {
  for (const char* text : {"Application;MsBetweenPresents\nCaf\xE9;\xA0 16,5\xA0\nCaf\xE9;1\xA0"
                           "250,25\n",
                           "Frame time (\xB5s)\n16\x92"
                           "500\n1250250\n"}) {
    EXPECT_EQ(frames(text), two_frames) << text;
  }
  expect_refused("Application,MsBetweenPresents\n\xE9,1\n\xE8,2\n", "it holds 2 processes");
}

TEST_F(CaptureFile, NeverMixesProcessesOrSwapChains) {
  expect_refused(crowded_capture,
                 "it holds 4 processes; pick one by name or id with --process:\n\"dwm.exe\" (id 1): 3 "
                 "frames\n\"game.exe\" (id 2): 2 frames");
  for (const char* name : {"game.exe", "GAME", "2"}) {
    choices.process = name;
    EXPECT_EQ(frames(crowded_capture), (FrameList{3, 4}));
    EXPECT_THAT(notes, HasSubstr("2 swap chains, took \"0xB\""));
  }
  choices.process = "tool";
  expect_refused(crowded_capture, "2 processes are called \"tool\"; pick one by id");
  choices.process = "nothing";
  expect_refused(crowded_capture, "no process is \"nothing\"; there are:\n\"dwm.exe\"");
}

TEST_F(CaptureFile, GeneratedFramesAreNoneOfTheGames) {
  EXPECT_EQ(frames("Application,FrameType,MsBetweenPresents,MsBetweenAppStart\n"
                   "g,Intel XeSS-FG,8,NA\ng,Application,8,16\ng,AMD AFMF,9,NA\ng,Application,9,18\n"),
            (FrameList{16, 18}));
  EXPECT_THAT(notes, HasSubstr("left out 2 generated frames"));
}

TEST_F(CaptureFile, WhatIsLeftOutOrDoubtfulIsSaid) {
  const auto warnings_of = [&](const std::string& text, const FrameList& expected) {
    EXPECT_EQ(frames(text), expected) << text;
    return warnings;
  };
  EXPECT_THAT(warnings_of("a,frame_ms\n1,NA\n2,16\n3,\n", {16}), HasSubstr("2 rows with no frame time"));
  EXPECT_THAT(warnings_of("a,frame_ms,b\n1,16,0\n2,1", {16}), HasSubstr("in:3: left out the last row"));
  EXPECT_THAT(warnings_of("a,frame_ms\n1,16\nTotal,16\n", {16}), HasSubstr("row of totals"));
  EXPECT_THAT(warnings_of("l6\n17\n", {17}), HasSubstr("took \"l6\", above the first number, for a title"));
  EXPECT_THAT(warnings_of("16000\n", {16000}), HasSubstr("taken as milliseconds"));
  EXPECT_THAT(warnings_of("fps,frametime,elapsed\n100,10,0\n100,10,100000000\n", {10, 10}),
              HasSubstr("log_interval=0"));
  EXPECT_THAT(warnings_of("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}),
              HasSubstr("time stamps"));
}

TEST_F(CaptureFile, WhatIsAmbiguousOrDamagedIsRefusedWithItsCause) {
  expect_refused("Application,MsBetweenPresents\ng,16,5\n",
                 "in:2: 3 cells, where 2 are expected; if the commas are decimal");
  expect_refused("16.5\n1,250\n", "in:2: \"1,250\" is ambiguous");
  expect_refused("1,16\n2,17\n3,16\n4,33\n", "row numbers");
  expect_refused("index,cost\n7,16\n", "none of the columns \"index,cost\"");
  expect_refused("0.016\n0.017\n", "seconds or milliseconds?");
  expect_refused("FPS\n60\n", "frames per second");
  expect_refused("Frame, Time (ms)\n1,16\n2,17\n3,15\n", "in:4: the time falls from 17 to 15");
  expect_refused("a,frame_ms\n1,#DIV/0!\n", "in:2: expected a frame time, but found \"#DIV/0!\"");
  expect_refused("16\ninf\n", "in:2: expected a frame time");
  expect_refused("Application,MsBetweenPresents\n", "holds no frames");
  expect_refused("Application,Avg FPS,Min FPS\ng,60,30\n", "A summary has no single frames");
  expect_refused("// mine\n{\"MsBetweenPresents\": [\n1\n]}", "a comment, which JSON does not allow");
  expect_refused(" \n", "empty");
}

}  // namespace
}  // namespace tickcheck
