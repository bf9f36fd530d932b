// Planted faults. A campaign that cannot find them is broken, and must not report a pass.
#include <algorithm>
#include <cstring>

#include "campaign/campaign.hpp"
#include "driver/tasks.hpp"
#include "engines/host/catalog.hpp"
#include "engines/samples/mutant/mutant.hpp"

namespace tickcheck::fuzz {
namespace {

// It takes a mutation to make an input that is too long, and ASan to see the overflow.
class MemoryCanary final : public Target {
  Outcome run(std::string_view input, Guide& guide) override {
    constexpr std::size_t room = 16;
    std::vector<char> buffer(room);
    void* (*volatile const copy)(void*, const void*, std::size_t) = std::memcpy;
    copy(buffer.data(), input.data(), std::min(input.size(), room + 1));
    guide.note(input.size());
    return {.status = CaseStatus::Exercised};
  }
};

}  // namespace

std::unique_ptr<Target> make_canary(std::string_view name) {
  if (name == memory_canary) return std::make_unique<MemoryCanary>();
  if (name != world_canary) return nullptr;
  static const std::unique_ptr<Engine> engine =
      Catalog{.engines = {mutant_entry()}}.make("mutant", {{"fault", "leftward-unswept"}});
  return make_worlds_target({*engine, engine->greeting(), {find_property("no-tunneling")}});
}

}  // namespace tickcheck::fuzz
