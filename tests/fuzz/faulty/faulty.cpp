// A fuzzer whose engine is correct, until a world of three bodies meets the fault that its option names.
#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "driver/fuzzer.hpp"
#include "engines/samples/mutant/mutant.hpp"

namespace tickcheck {
namespace {

void* volatile escaped = nullptr;

void go_wrong(const std::string& fault, int bodies) {
  if (fault == "overflow") escaped = std::vector<void*>(2).data()[bodies > 0 ? 2 : 0];
  if (fault == "undefined") ::alarm(static_cast<unsigned>(INT_MAX - 2 + bodies));
  if (fault == "abort") std::abort();
  if (fault == "exit") ::_exit(0);
  if (fault == "memory") escaped = std::malloc(std::size_t{3} << 30);
  for (int block = 0; fault == "leak" && block < 8; ++block) escaped = std::malloc(16);
  while (fault == "hang") ::usleep(1000);
}

class FaultyEngine final : public Engine {
 public:
  explicit FaultyEngine(Options options) : options_(std::move(options)) {}

  Greeting greeting() const override {
    Greeting greeting = correct_->greeting();
    greeting.name = "faulty";
    return greeting;
  }

  Options options() const override { return options_; }

  Trace run(const Scenario& scenario) override {
    if (scenario.bodies.size() >= 3) go_wrong(options_.at("fault"), static_cast<int>(scenario.bodies.size()));
    return correct_->run(scenario);
  }

 private:
  Options options_;
  std::unique_ptr<Engine> correct_ = Catalog{.engines = {mutant_entry()}}.make("mutant");
};

}  // namespace
}  // namespace tickcheck

int main(int argc, char** argv) {
  using namespace tickcheck;
  const EngineEntry entry{.name = "faulty", .options = {{"fault", "none"}}, .make = [](const Options& options) {
                            return std::make_unique<FaultyEngine>(options);
                          }};
  return run_fuzzer(argc, argv, {.engines = {entry}}, builtin_properties());
}
