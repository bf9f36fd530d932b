// A target whose inputs are worlds. They are changed as worlds, never as bytes.
#pragma once

#include "campaign/inputs.hpp"
#include "targets/stretch.hpp"
#include "targets/target.hpp"

namespace tickcheck::fuzz {

class WorldTarget : public Target {
 public:
  bool packs_worlds() const final { return true; }
  std::string load(std::string_view stored) const final;
  std::string store(std::string_view loaded) const final;
  std::size_t most_bytes() const final { return 1 << 17; }
  std::vector<std::string> examples() const final;
  std::optional<std::string> mutate(std::string_view input, Dice& dice) const final;
  std::optional<std::string> mutate_number(std::string_view input, Dice& dice, const ChangeBytes& change) const final;
  std::string cross(std::string_view first, std::string_view second, Dice& dice) const final;
  std::optional<std::string> stretch(std::string_view input, Dice& dice) const final;
  double cost(std::string_view input) const final;
  bool is_stretched(std::string_view input) const final;
  std::string simplify(std::string_view input, const Accept& accept) const final;

 protected:
  // Each label names one thing to try on a world.
  explicit WorldTarget(std::vector<std::string> labels) : labels_(std::move(labels)) {}

 private:
  // `part` is the index of a label.
  virtual const Greeting& greeting(std::size_t part) const = 0;
  virtual Scenario generate(std::size_t part, std::uint64_t seed) const = 0;
  virtual Outcome run_world(std::size_t part, const Scenario& scenario, Guide& guide) = 0;
  virtual bool allows(const Scenario& /*child*/, const Scenario& /*parent*/) const { return true; }
  virtual bool may_stretch() const { return true; }

  Outcome run(std::string_view input, Guide& guide) final;
  Outcome run_measured(std::size_t part, const Scenario& scenario, Guide& guide);
  Outcome climb(std::size_t part, const Scenario& small, Stretch stretch, Guide& guide);
  std::optional<std::size_t> part_named(std::string_view label) const;
  WorldInput fresh_world(Dice& dice) const;
  // None if four tries give no other world.
  std::optional<WorldInput> mutated(const WorldInput& parent, Dice& dice) const;
  // False if the scenario cannot be made to fit the engine's limits, or to keep to the parent's level.
  bool make_fit(WorldInput& world, const Scenario* parent = nullptr) const;

  std::vector<std::string> labels_;
};

// Notes what the traces show: which events, stops, turns and counts of steps, and how many of each.
void note_traits(const Run& run, std::uint64_t salt, Guide& guide);

}  // namespace tickcheck::fuzz
