// Makes scenarios of any mixture of scenarios, worked cases, findings, levels and captures.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/capture/capture.hpp"
#include "formats/level/layer_choice.hpp"
#include "formats/level/linked_files.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

struct ImportChoices {
  LayerNames layers;
  std::string level;
  std::string process;
};

struct LoadedScenario {
  std::string source;  // for messages
  Scenario scenario;
  std::optional<Finding> finding;  // if the file was one, and no capture has changed its scenario
  std::string level{};             // its own name, if it is one of a project's levels
};

struct ImportListener {
  std::function<void(std::string_view)> note;
  std::function<void(std::string_view)> warn;
};

// Everything throws InputError.
class Importer {
 public:
  Importer(ImportChoices choices, ImportListener listener)
      : choices_(std::move(choices)), listener_(std::move(listener)) {}

  // Takes in one file of any kind. Of a finding, the shrunk scenario is used.
  void add(std::string_view text, const std::string& path, const LinkReader& read_link);

  // A valid scenario for each pair of a world and a capture. If only worlds or only captures were added, one for each.
  std::vector<LoadedScenario> finish() &&;

 private:
  void add_finding(Finding finding, const std::string& path);
  void add_worked_cases(std::string_view text, const std::string& path);
  void add_level(const Level& level);
  void add_capture(Capture capture, const std::string& path);
  void tell(const std::vector<std::string>& notes, const std::vector<std::string>& warnings) const;
  void refuse_idle_choices() const;

  ImportChoices choices_;
  ImportListener listener_;
  std::vector<LoadedScenario> worlds_;
  std::vector<LoadedScenario> captures_;
  bool has_level_ = false;
  bool has_ldtk_ = false;
};

}  // namespace tickcheck
