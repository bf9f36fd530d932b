#include <ostream>

#include "app/command.hpp"
#include "app/input_files.hpp"
#include "formats/scenario_json.hpp"

namespace tickcheck {
namespace {

class ImportCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    inputs_.declare(flags, "FILE", "A Tiled or LDtk level, a frame-time capture, or one of each");
  }

  ExitStatus run(const Context& context) override {
    context.out << format_scenario(inputs_.load_one(context).scenario);
    return ExitStatus::Held;
  }

 private:
  InputFiles inputs_;
};

}  // namespace

std::unique_ptr<Command> make_import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace tickcheck
