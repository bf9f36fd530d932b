// The tuned reference against the plain one, which is its specification.
#include "engines/host/catalog.hpp"
#include "engines/plain/plain_engine.hpp"
#include "engines/reference/reference_engine.hpp"
#include "generate/cases.hpp"
#include "model/validate.hpp"
#include "targets/targets.hpp"
#include "targets/world_target.hpp"

namespace tickcheck::fuzz {
namespace {

class TwinsTarget final : public WorldTarget {
 public:
  TwinsTarget() : WorldTarget({"plain"}) {}

 private:
  const Greeting& greeting(std::size_t /*part*/) const override { return greeting_; }

  Scenario generate(std::size_t /*part*/, std::uint64_t seed) const override {
    constexpr std::array themes{Theme::Mixed, Theme::Impacts, Theme::Ties, Theme::Contacts, Theme::Mirrors};
    return generate_case({.seed = seed}, greeting_, {.theme = themes.at(seed % themes.size())});
  }

  Outcome run_world(std::size_t /*part*/, const Scenario& scenario, Guide& /*guide*/) override {
    if (!starts_apart(scenario)) return {};
    if (const auto place = where_twins_differ(plain_->run(scenario), tuned_->run(scenario)))
      throw Failure("plain-differs", "the plain and the tuned reference differ in " + *place);
    return {.status = CaseStatus::Exercised, .trace_entries = 2 * trace_size(scenario)};
  }

  Catalog catalog_{.engines = {plain_entry(), reference_engine()}};
  std::unique_ptr<Engine> plain_ = catalog_.make("plain", {});
  std::unique_ptr<Engine> tuned_ = catalog_.make("reference", {});
  Greeting greeting_ = plain_->greeting();
};

}  // namespace

std::unique_ptr<Target> make_plain_target() { return std::make_unique<TwinsTarget>(); }

}  // namespace tickcheck::fuzz
