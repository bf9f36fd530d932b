#include "support/escape.hpp"

#include <gtest/gtest.h>

#include "support/hash.hpp"
#include "support/table.hpp"

namespace tickcheck {
namespace {

TEST(Escape, AShellWordIsQuotedOnlyIfItMustBe) {
  EXPECT_EQ(shell_command({"./run", "out/a-1.json", "", "a b", "it's", "$(x)", "~", "é"}),
            R"(./run out/a-1.json '' 'a b' 'it'\''s' '$(x)' '~' 'é')");
  EXPECT_EQ(shell_word("a\n'1"), R"($'a\012\0471')");
}

TEST(Escape, XmlHoldsAnyText) {
  EXPECT_EQ(escape_xml("<a b=\"'\">&é\n\x01\uFFFF\xff"), R"(&lt;a b=&quot;&#39;&quot;&gt;&amp;é&#10;\x01\uffff\xff)");
}

TEST(Escape, LaterLinesAreIndentedSoThatNonePassesForOurs) { EXPECT_EQ(printable_lines("a\nb\r\n\n"), "a\n  b\\x0d"); }

TEST(Columns, LineUpByCharacters) {
  Table table({{"name"}, {"n", Align::Right}});
  table.add_row({"éléphant", "100"});
  table.add_row({"\t"});
  EXPECT_EQ(table.text(), "name        n\néléphant  100\n\\x09\n");
}

TEST(Markdown, KeepsTextAsText) { EXPECT_EQ(escape_markdown("a|*b* :x: @me, so: c"), R"(a\|\*b\* \:x: \@me, so: c)"); }

TEST(Fnv1a, GivesThePublishedValues) {
  EXPECT_EQ(fnv1a<std::uint32_t>("foobar"), 0xBF9CF968);
  EXPECT_EQ(fnv1a<std::uint64_t>("foobar"), 0x85944171F73967E8);
}

}  // namespace
}  // namespace tickcheck
