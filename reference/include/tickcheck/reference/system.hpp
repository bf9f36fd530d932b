// The order of a tick, and a game's own part in it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

class World;

enum class Stage : std::uint8_t { Input, Ai, Movement, Collision, Resolution, Logic, Animation, Cleanup };

// A system runs after those that its stage already has, but for the last of all, which removes the dead.
// It may spawn, kill and change bodies. Give it `run`, `each`, or both.
struct SystemDef {
  std::string name = {};  // unique in the world
  Stage stage = Stage::Logic;
  // Names of data, for the lag report. The built-in ones are "inputs", "position", "velocity", "move", "pairs",
  // "contacts", "hp", "alive", "ai-state" and "animation"; a game adds any others.
  std::vector<std::string> reads = {};
  std::vector<std::string> writes = {};
  std::function<void(World&)> run = {};           // once a tick
  std::function<void(World&, BodyId)> each = {};  // then for every living body that is not static
};

// A read of data that only later systems write, or that a later one writes for the reader: it sees last tick's.
struct StaleRead {
  std::string reader = {};
  std::string data = {};
  std::string writer = {};
  bool in_cycle = false;  // the writer needs the reader's result too, so one lag cannot be avoided

  bool operator==(const StaleRead&) const = default;
};

// Systems that each read what the one before wrote.
struct LagChain {
  std::vector<std::string> systems = {};
  int ticks = 0;  // how many of those reads are stale
  double ms = 0;

  bool operator==(const LagChain&) const = default;
};

struct LagReport {
  std::vector<std::string> order = {};  // every system, as it runs
  std::vector<StaleRead> stale_reads = {};
  std::vector<std::vector<std::string>> cycles = {};  // sets of systems that all need each other's results
  LagChain worst_chain = {};                          // the one with the most lag that a better order would remove
};

// The report as lines of text.
std::string to_string(const LagReport& report);

}  // namespace tickcheck::reference
