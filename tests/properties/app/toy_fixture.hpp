// A program made of one toy engine and toy properties, whose verdicts a test can choose.
#pragma once

#include "helpers/program_fixture.hpp"

namespace tickcheck {

// Nothing moves. With mode=drifts every body ends up at x = 1000, and with mode=breaks it cannot be used.
class ToyEngine final : public Engine {
 public:
  explicit ToyEngine(Options options) : options_(std::move(options)) {}

  Greeting greeting() const override { return {.name = "toy", .limits = {.max_speed = 100}}; }
  Options options() const override { return options_; }

  Trace run(const Scenario& scenario) override {
    const std::string& mode = options_.at("mode");
    if (mode == "breaks") throw EngineUnusable("the toy broke\x1b");
    if (mode == "crashes") throw EngineFault(EngineFault::Cause::Crash, "the toy crashed");
    Tick tick;
    for (const Body& body : scenario.bodies) {
      if (body.kind != Kind::Static)
        tick.bodies.push_back({body.id, mode == "drifts" ? Vec2{1000, 0} : body.box.position});
    }
    return {.ticks = std::vector<Tick>(scenario.ticks, tick)};
  }

 private:
  Options options_;
};

// "stays" fails when a body drifts, "holds" never does, "needs-more" is skipped and "unreached" is never exercised.
class ToyProperty final : public Property {
 public:
  explicit ToyProperty(std::string_view name) : name_(name) {}

  std::string_view name() const override { return name_; }
  std::string_view summary() const override { return "a toy"; }

  std::optional<std::string> why_skipped(const Greeting& /*engine*/) const override {
    return name_ == "needs-more" ? std::optional<std::string>("it lacks `loop`") : std::nullopt;
  }

  Scenario generate(const CaseSource& source, const Greeting& /*engine*/) const override {
    if (source.base != nullptr) return *source.base;
    return {.bodies = {{.id = 1, .box = {{static_cast<double>(source.seed % 100), 0}, {4, 4}}}}, .ticks = 1};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const std::vector<Tick>& ticks = runs[0].trace.ticks;
    const bool drifted =
        !ticks.empty() && !ticks[0].bodies.empty() && ticks[0].bodies[0].position.x > 999 + engine.epsilon;
    if (name_ == "stays" && drifted) return {true, Violation{"drift", "it drifted", 1}};
    return {name_ != "unreached"};
  }

 private:
  std::string_view name_;
};

class ToyFixture : public ProgramFixture {
 protected:
  ToyFixture() {
    const auto make = [](const Options& options) { return std::make_unique<ToyEngine>(options); };
    catalog = {.engines = {{"toy",
                            "A toy",
                            {{"mode", "still", {"drifts", "still", "breaks", "crashes"}, "What it does"}},
                            make},
                           {"absent", "Not built"}},
               .mutants = {{"wobble", "stays", "It wobbles"}}};
    properties = {&stays, &holds, &needs_more};
  }

  // Gives the path of the finding.
  std::string find_drift() const {
    return call({"check", "--option", "mode=drifts", "--json"}).json()["properties"][0]["finding"];
  }

  ToyProperty stays{"stays"};
  ToyProperty holds{"holds"};
  ToyProperty needs_more{"needs-more"};
  ToyProperty unreached{"unreached"};
};

}  // namespace tickcheck
