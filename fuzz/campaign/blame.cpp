#include "campaign/blame.hpp"

namespace tickcheck {
namespace {

constexpr double tell_every_s = 0.02;
constexpr int most_probes_of_the_earlier_build = 100;

}  // namespace

Blamer::Blamer(const Property& property, Engine& engine, const Greeting& greeting, const BlameSettings& settings)
    : property_(property),
      settings_(settings),
      earlier_(settings.check.against != nullptr ? std::make_optional<EarlierBuild>(property, settings.check)
                                                 : std::nullopt),
      confirmer_(property, engine, greeting, earlier_ ? &*earlier_ : nullptr) {}

bool Blamer::blames(const Evaluation& tried) {
  ++cases_;
  bool blamed = false;
  if (tried.failed()) {
    const Blame blame = blame_of(tried);
    note(tried.violation(), blame);
    blamed = blame == Blame::Engine;
  }
  if (standing_in_doubt_) try_earlier_build(tried.scenario());
  if (!untold_.empty() && since_telling_.seconds() > tell_every_s) tell();
  return blamed;
}

// Once a kind is confirmed, it is believed from then on. To measure a fault that comes by chance takes longer than a
// case may, so that is left until the finding is shrunk.
Blame Blamer::blame_of(const Evaluation& failed) {
  if (!confirmer_.is_new(failed)) return Blame::Standing;
  const bool by_chance = is_about_chance(property_) && failed.traced == failed.runs.size();
  if (by_chance || met_.contains({failed.violation().kind, Blame::Engine})) return Blame::Engine;
  return blame_for(confirmer_.confirm(failed, cases_).is);
}

void Blamer::note(const Violation& violation, Blame blame) {
  Sighting sighting = sighting_of(property_.name(), violation, blame);
  if (blame == Blame::Standing && earlier_ && !earlier_->has_given_a_trace()) {
    sighting.doubt = describe_unjudged_build(*earlier_);
    standing_in_doubt_ = violation.kind;
  }
  add_sighting(untold_, std::move(sighting));
  if (met_.emplace(violation.kind, blame).second) tell();
}

// To learn whether it works at all.
void Blamer::try_earlier_build(const Scenario& scenario) {
  if (!earlier_ || !standing_in_doubt_) return;
  if (!earlier_->has_given_a_trace() && probes_++ < most_probes_of_the_earlier_build) earlier_->passes(scenario);
  if (!earlier_->has_given_a_trace()) return;
  add_sighting(untold_, {std::string(property_.name()), *standing_in_doubt_, Blame::Standing});
  standing_in_doubt_.reset();
  tell();
}

void Blamer::tell() {
  since_telling_ = {};
  for (const Sighting& sighting : std::exchange(untold_, {})) {
    if (settings_.tell) settings_.tell(sighting);
  }
}

Sighting sighting_of(std::string_view property, const Violation& violation, Blame blame) {
  return {std::string(property), violation.kind, blame, 1,
          blame == Blame::Unrepeated ? describe_unrepeated(violation) : ""};
}

Blame blame_for(Confirmation::Is confirmation) {
  if (confirmation == Confirmation::Is::Confirmed) return Blame::Engine;
  return confirmation == Confirmation::Is::Standing ? Blame::Standing : Blame::Unrepeated;
}

}  // namespace tickcheck
