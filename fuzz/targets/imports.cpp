#include "targets/imports.hpp"

#include <algorithm>

#include "formats/import/importer.hpp"
#include "model/validate.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "targets/target.hpp"

namespace tickcheck::fuzz {
namespace {

void expect_printable_note(std::string_view note) {
  expect(is_utf8(note) && note.find('\x1b') == std::string_view::npos, "unprintable-note",
         "the reader's note is not safe to print");
}

void import_with(std::string_view bytes, const ImportChoices& choices) {
  const std::size_t cut = std::min(bytes.find('\f'), bytes.size());
  const std::string linked(bytes.substr(std::min(cut + 1, bytes.size())));
  Importer importer(choices, {expect_printable_note, expect_printable_note});
  importer.add(decode_text(std::string(bytes.substr(0, cut)), "input"), "input",
               [&](const std::string&) { return decode_text(linked, "linked"); });
  for (const LoadedScenario& loaded : std::move(importer).finish()) {
    expect(loaded.finding || is_valid(loaded.scenario), "invalid-scenario", "the reader made an invalid scenario");
  }
}

// With no flags, and with some. It is refused only if both are.
void import_both_ways(std::string_view bytes, const ImportChoices& choices) {
  bool accepted = false;
  try {
    import_with(bytes, {});
    accepted = true;
  } catch (const InputError& error) {
    expect_printable_note(error.what());
  }
  try {
    import_with(bytes, choices);
  } catch (const InputError&) {
    if (!accepted) throw;
  }
}

}  // namespace

void import_tiled(std::string_view bytes) { import_both_ways(bytes, {.layers = {.solid = {"A"}}}); }
void import_ldtk(std::string_view bytes) { import_both_ways(bytes, {.layers = {{"A"}, {"A:ladder,3"}}, .level = "L"}); }
void import_capture(std::string_view bytes) { import_both_ways(bytes, {.process = "game"}); }

std::vector<std::string> tmx_examples() {
  const std::string map = R"(<map orientation="orthogonal" tilewidth="16" tileheight="8">)";
  const auto with_data = [&](const std::string& data) {
    return map + R"(<layer name="Walls" width="3" height="2">)" + data + "</data></layer></map>";
  };
  return {
      with_data(R"(<data encoding="base64">AQAAAAAAAAACAACAAAAAAAMAAAAAAAAA)"),
      with_data(R"(<data encoding="base64" compression="zlib">eJxjZIAAJgaGBhDNDOUDAAboAIc=)"),
      with_data(R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAmBoYGEM0M5QMAkKihixgAAAA=)"),
      with_data(R"(<data encoding="base64" compression="zstd">KLUv/SAYnQAAgsEDCfAZA/87J6VMAX/9zh8BAA==)"),
      with_data(R"(<data><chunk x="-2" y="1" width="2" height="1"><tile gid="1"/><tile/></chunk>)"),
      map +
          R"(<tileset firstgid="1" source="t"/><group name="A" offsetx="1"><layer width="2" height="1">
<properties><property name="solid" value="true"/></properties><data encoding="csv">1,3758096385</data></layer>
<objectgroup><object gid="1" x="4" width="8" height="8" rotation="90"/><object><ellipse/></object>
<object><polygon points="0,0 4,0 4,4 0,4"/></object></objectgroup></group></map>)"
          "\f"
          R"(<tileset tilewidth="8" tileheight="4" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit">
<tileoffset x="1"/><tile id="0"><image width="4" height="4"/><objectgroup><object width="2" height="3"/></objectgroup>
</tile></tileset>)",
      map + R"(<objectgroup name="A"><object template="t" x="1"/></objectgroup></map>)"
            "\f"
            R"(<template><tileset firstgid="1"/><object gid="1" width="4" height="4"/></template>)"};
}

std::vector<std::string> tiled_json_examples() {
  const std::string map = R"({"tilewidth": 16, "tileheight": 8, "orientation": "orthogonal", )";
  return {
      map + R"("layers": [{"type": "tilelayer", "width": 3, "height": 2, "encoding": "base64",
"compression": "zlib", "data": "eJxjZIAAJgaGBhDNDOUDAAboAIc="}]})",
      map + R"("tilesets": [{"firstgid": 1, "source": "t"}], "layers": [{"type": "group", "name": "A", "offsetx": 1,
"properties": [{"name": "solid", "value": true}], "layers": [{"type": "tilelayer", "chunks": [{"x": -1, "width": 2,
"height": 1, "data": [1, 3758096386]}]}, {"type": "objectgroup", "objects": [{"gid": 1, "rotation": 180},
{"point": true}, {"polygon": [{"x": 0, "y": 1}]}]}]}]})"
            "\f"
            R"({"tileoffset": {"x": 1}, "tiles": [{"id": 0, "imagewidth": 4, "imageheight": 4,
"objectgroup": {"objects": [{"width": 2, "height": 3}]}}]})",
      map +
          R"("tilesets": [{"tiles": {"0": {}}}], "layers": [{"type": "objectgroup", "objects": [{"template": "t"}]}]})"
          "\f"
          R"({"object": {"width": 4, "height": 4}})"};
}

std::vector<std::string> ldtk_examples() {
  const std::string project = R"({"defs": {"layers": [{"identifier": "A",
"intGridValues": [{"value": 2, "identifier": "ladder"}]}]}, )";
  const std::string level = R"({"identifier": "L", "layerInstances": [{"__identifier": "A", "__type": "IntGrid",
"__cWid": 2, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 1, "intGridCsv": [1, 0, 2, 3]},
{"__identifier": "Walls", "__type": "Tiles", "__gridSize": 8, "gridTiles": [{"px": [8, 0]}, {"px": [9, 1]}]},
{"__identifier": "Solid", "__type": "Entities", "__gridSize": 8,
"entityInstances": [{"px": [2, 4], "__pivot": [0.5, 1], "width": 4, "height": 3}]}]})";
  return {project + R"("levels": [)" + level + "]}",
          project +
              R"("worlds": [{"identifier": "W", "levels": [{"identifier": "L", "externalRelPath": "l"}]}]})"
              "\f" +
              level};
}

std::vector<std::string> capture_table_examples() {
  return {("//Title=1\nApplication,ProcessID,SwapChainAddress,FrameType,MsBetweenPresents,MsBetweenAppStart\n"
           "game.exe,2,0xA,Application,16.5,16\ngame.exe,2,0xA,AMD AFMF,8,NA\ngame.exe,2,0xB,,NA\n\"dwm\",1,0x0,,7\n"),
          "os,cpu\nArch,X\nfps,frametime,elapsed\n60,16500,0\n30,33000,99000000\n",
          "Frame; Time (ms)\r\n1;0\r\n2;16,5\r\n3;1.016,5\r\nTotal;1\r\n", "frame\tdt (s)\n1\t0.016\n",
          "A title\n16,5\n# later\n17\n"};
}

std::vector<std::string> capframex_examples() {
  return {R"({"Info": {"ProcessName": "game"}, "Runs": [{"CaptureData": {"MsBetweenPresents": [16.5, null]}},
{"CaptureData": null}]})"};
}

}  // namespace tickcheck::fuzz
