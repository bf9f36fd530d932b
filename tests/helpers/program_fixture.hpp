// Runs the command line within the test, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/program.hpp"
#include "engines/builtin.hpp"
#include "helpers/scratch_folder.hpp"

namespace tickcheck {

struct ProgramResult {
  int status = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

class ProgramFixture : public testing::Test {
 protected:
  ProgramFixture() { std::filesystem::current_path(folder.path()); }
  ~ProgramFixture() override { std::filesystem::current_path(folder_before_); }

  ProgramResult call(const std::vector<std::string>& arguments) const {
    std::ostringstream out;
    std::ostringstream err;
    const ExitStatus status = run_program(arguments, {catalog, properties, "tickcheck", out, err});
    return {static_cast<int>(status), out.str(), err.str()};
  }

  void expect_refusal(const std::vector<std::string>& arguments, const std::string& cause, int status = 2) const {
    const ProgramResult result = call(arguments);
    EXPECT_EQ(result.status, status) << cause;
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
    EXPECT_EQ(result.out, "") << cause;
  }

  ScratchFolder folder;
  Catalog catalog = builtin_catalog();
  std::vector<const Property*> properties{builtin_properties().begin(), builtin_properties().end()};

 private:
  std::filesystem::path folder_before_ = std::filesystem::current_path();
};

}  // namespace tickcheck
