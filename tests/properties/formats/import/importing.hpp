// Imports files that a test holds in memory.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "formats/import/importer.hpp"
#include "helpers/refusal.hpp"
#include "support/text.hpp"

namespace tickcheck {

using Boxes = std::vector<std::array<double, 4>>;

class Importing : public testing::Test {
 protected:
  Scenario import(const std::string& bytes) {
    notes = warnings = "";
    Importer importer(choices, {[this](std::string_view text) { notes.append(text) += '\n'; },
                                [this](std::string_view text) { warnings.append(text) += '\n'; }});
    importer.add(decode_text(bytes, "maps/in"), "maps/in", [this](const std::string& path) {
      if (!files.contains(path)) throw InputError(path + ": cannot be read");
      return files[path];
    });
    return std::move(importer).finish().at(0).scenario;
  }

  Boxes boxes(const std::string& text) {
    Boxes found;
    for (const Body& body : import(text).bodies) {
      found.push_back({body.box.position.x, body.box.position.y, body.box.size.x, body.box.size.y});
    }
    return found;
  }

  std::vector<double> frames(const std::string& text) { return import(text).frames_ms.value(); }

  void expect_refused(const std::string& text, const std::string& cause) {
    EXPECT_THAT(refusal_of([&] { import(text); }), testing::HasSubstr(cause));
  }

  ImportChoices choices;
  std::map<std::string, std::string> files;
  std::string notes, warnings;
};

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace tickcheck
