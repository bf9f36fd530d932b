#include "support/text.hpp"

#include <gmock/gmock.h>

#include "helpers/refusal.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

template <typename Unit>
std::string as_bytes(std::basic_string_view<Unit> units, bool big_endian) {
  std::string bytes;
  for (const Unit unit : units) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i)
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
  }
  return bytes;
}

TEST(Text, EveryEncodingGivesTheSameText) {
  const std::string clean = "{é€😀\n}\n";
  EXPECT_EQ(decode_text(clean, ""), clean);
  EXPECT_EQ(decode_text("\uFEFF{é€😀\r\n}\r", ""), clean);
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(as_bytes<char16_t>(u"\uFEFF{é€😀\r\n}\r\n", big_endian), ""), clean);
    EXPECT_EQ(decode_text(as_bytes<char16_t>(u"{é€😀\n}\n", big_endian), ""), clean);
    EXPECT_EQ(decode_text(as_bytes<char32_t>(U"\uFEFF{é€😀\n}\n", big_endian), ""), clean);
  }
  EXPECT_EQ(decode_text("{}\x1A", ""), "{}");
  EXPECT_EQ(decode_text("", ""), "");
}

TEST(Text, AStrayByteSpoilsNothingElse) {
  EXPECT_EQ(printable(decode_text("\"Höhle\", \"Caf\xE9\",1", "")), R"("Höhle", "Caf\xe9",1)");
  EXPECT_EQ(decode_text(as_bytes<char16_t>(u"\uFEFFö\xDC00ü", false), ""), "ö\uFFFDü");
}

TEST(Text, WhatIsNotTextIsNamed) {
  using namespace std::string_literals;
  const auto refusal = [](const std::string& bytes) { return refusal_of([&] { decode_text(bytes, "f"); }); };
  EXPECT_EQ(refusal("ab\nc\0"s), "f:2:2: not a text file: it holds a zero byte");
  EXPECT_EQ(refusal("\x1F\x8B\x08\0"s), "f: a compressed file; unpack it first");
  EXPECT_EQ(refusal("\xFF\xFE{\0}"s), "f: UTF-16 text that is cut off within a character");
}

TEST(Text, PrintableSpellsOutControlsAndKeepsTheRest) {
  EXPECT_EQ(printable("é😀 \x1b[2J\r\n\x7f\u009b\u202e\xff"), R"(é😀 \x1b[2J\x0d\n\x7f\u009b\u202e\xff)");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::string_view known[] = {"id", "box", "tick_hz", "ticks", "no-tunneling"};
  EXPECT_EQ(closest_name("bxo", known), "box");
  EXPECT_EQ(closest_name("ID", known), "id");
  EXPECT_EQ(closest_name("tickHz", known), "tick_hz");
  EXPECT_EQ(closest_name("tick", known), "ticks");
  EXPECT_EQ(closest_name("tunneling", known), "no-tunneling");
  EXPECT_EQ(closest_name("x", known), std::nullopt);
  EXPECT_EQ(closest_name("", known), std::nullopt);
}

}  // namespace
}  // namespace tickcheck
