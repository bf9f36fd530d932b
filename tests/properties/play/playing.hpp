// Runs `play` on the games of the tests, for a count of plays.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "helpers/program_fixture.hpp"

namespace tickcheck {

inline std::string corridor(const std::string& modes = "") {
  return "exec python3 -S '" PROJECT_FOLDER "/tests/properties/play/corridor.py' " + modes;
}

inline std::string castle(const std::string& faults = "") { return "exec '" PROGRAMS_FOLDER "/castle' " + faults; }

class Playing : public ProgramFixture {
 protected:
  using Failures = std::multimap<std::string, nlohmann::json>;

  ProgramResult play(const std::string& game, int plays, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> arguments{"play",   "--game-cmd", game,     "--plays", std::to_string(plays),
                                       "--jobs", "1",          "--seed", "1",       "--json"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return call(arguments);
  }

  int replay(const nlohmann::json& finding, const std::string& game) const {
    return call({"replay", finding["finding"], "--game-cmd", game}).status;
  }

  static nlohmann::json row(const ProgramResult& result, const std::string& name) {
    const nlohmann::json report = result.json();
    for (const nlohmann::json& each : report["properties"]) {
      if (each["name"] == name) return each;
    }
    return nullptr;
  }

  // By PROPERTY:KIND.
  static Failures failures(const ProgramResult& result) {
    Failures all;
    const nlohmann::json report = result.json();
    for (const nlohmann::json& each : report["properties"]) {
      for (const nlohmann::json& finding : each["findings"]) {
        all.emplace(each["name"].get<std::string>() + ":" + finding["kind"].get<std::string>(), finding);
      }
    }
    return all;
  }

  static std::vector<std::string> kinds(const ProgramResult& result) {
    std::vector<std::string> all;
    for (const auto& [kind, finding] : failures(result)) all.push_back(kind);
    return all;
  }
};

}  // namespace tickcheck
