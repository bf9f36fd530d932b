#include "model/crowds.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "model/edit.hpp"

namespace tickcheck {
namespace {

template <typename Key, typename Group>
std::vector<Group> large_groups(std::map<Key, Group> groups) {
  std::vector<Group> large;
  for (auto& [key, group] : groups) {
    if (std::ssize(group) >= least_crowd) large.push_back(std::move(group));
  }
  return large;
}

}  // namespace

std::vector<Crowd> crowds_of(const Scenario& scenario) {
  if (scenario.bodies.size() + scenario.inputs.size() < least_crowd) return {};
  std::map<std::tuple<Kind, bool, double, double>, Crowd> alike;
  for_each_body(scenario, [&](const Body& body) {
    alike[{body.kind, body.sensor, body.box.size.x, body.box.size.y}].push_back(&body);
  });
  return large_groups(std::move(alike));
}

std::vector<InputStream> input_streams_of(const Scenario& scenario) {
  if (scenario.inputs.size() < least_crowd) return {};
  const CrowdMembers members(scenario);
  std::map<std::pair<BodyId, Action>, InputStream> alike;
  for (int i = 0; i < std::ssize(scenario.inputs); ++i) {
    const Input& input = scenario.inputs[i];
    if (!members.contains(input.id)) alike[{input.id, input.action}].push_back(i);
  }
  return large_groups(std::move(alike));
}

std::vector<int> single_inputs_of(const Scenario& scenario) {
  std::vector<bool> is_in_stream(scenario.inputs.size());
  for (const InputStream& stream : input_streams_of(scenario)) {
    for (const int i : stream) is_in_stream[i] = true;
  }
  const CrowdMembers members(scenario);
  std::vector<int> singles;
  for (int i = 0; i < std::ssize(scenario.inputs); ++i) {
    if (!is_in_stream[i] && !members.contains(scenario.inputs[i].id)) singles.push_back(i);
  }
  return singles;
}

CrowdMembers::CrowdMembers(const Scenario& scenario) {
  for (const Crowd& crowd : crowds_of(scenario)) {
    for (const Body* body : crowd) ids_.push_back(body->id);
  }
  std::ranges::sort(ids_);
}

bool CrowdMembers::contains(BodyId id) const { return std::ranges::binary_search(ids_, id); }

}  // namespace tickcheck
