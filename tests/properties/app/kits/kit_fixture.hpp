// A kit as `init` writes it, with changes.
#pragma once

#include <cstdlib>

#include "app/starters.hpp"
#include "helpers/starter_fixture.hpp"

namespace tickcheck {

class KitFixture : public StarterFixture {
 protected:
  void init(const std::string& name) {
    const ProgramResult written = call({"init", name});
    ASSERT_EQ(written.status, 0) << written.err;
    const Starter& starter = *std::ranges::find(all_starters(), name, &Starter::name);
    EXPECT_THAT(written.out, testing::HasSubstr(std::string(starter.command)));
    prepare_ = starter.prepare;
    if (name == "godot") plays = "15";
    // Debian's pygame is for Debian's Python.
    command = (name == "pygame" ? "/usr/bin/" : "") + std::string(starter.command);
  }

  void prepare() const { ASSERT_EQ(std::system(prepare_.c_str()), 0); }

  void edit(const std::string& file, const TextEdit& change) const {
    std::string text = content_of(file);
    ASSERT_NE(text.find(change.from), std::string::npos) << change.from;
    folder.write(file, text.replace(text.find(change.from), change.from.size(), change.to));
  }

  // Each remark of the doctor's, such as "mistake from".
  std::vector<std::string> remarks() const {
    const nlohmann::json diagnosis = call({"doctor", "--game-cmd", command, "--json"}).json();
    std::vector<std::string> found;
    for (const auto& topic : diagnosis["topics"]) {
      for (const auto& remark : topic["remarks"]) {
        found.push_back(remark["severity"].get<std::string>() + " " + remark["kind"].get<std::string>());
      }
    }
    return found;
  }

  ProgramResult play(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(),
                 {"play", "--game-cmd", command, "--plays", plays, "--jobs", "1", "--seed", "1", "--shrink-for", "1"});
    return call(flags);
  }

  std::string command;
  std::string plays = "60";

 private:
  std::string prepare_;
};

}  // namespace tickcheck
