#include "collision/friction.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {
namespace {

// Impulses drop this many bits and stop at a ceiling, so that no sum or quotient of them overflows.
constexpr int impulse_shift = 24;
constexpr Wide greatest_impulse = Wide{1} << 100;

// One contact's rub can set its neighbours sliding, as in a stack.
constexpr int rubbing_rounds = 4;

}  // namespace

void Friction::weigh(const Chain& chain, int axis) {
  burdens_.resize(scene_.nodes.size());
  borne_.assign(chain.links().size(), 0);
  for (const int sign : {1, -1}) {
    find_bearers(chain, axis, sign);
    pass_on_burdens(chain, sign);
  }
  for (std::size_t i = 0; i < borne_.size(); ++i) {
    const Link& link = chain.links()[i];
    if (borne_[i] > 0 && coefficient(link) > 0) grips_.push_back({link, slowing(link, borne_[i])});
  }
}

void Friction::find_bearers(const Chain& chain, int axis, int sign) {
  for (const NodeIndex node : chain.order()) {
    const Fixed lost = (motions_[node].before[axis] - motions_[node].velocity[axis]) * sign;
    burdens_[node] = {shift_rounded(Wide{lost} * motions_[node].mass, impulse_shift)};
  }
  for (const Link& link : chain.links()) {
    if (!bears(link, sign)) continue;
    Burden& burden = burdens_[link.behind(sign)];
    ++burden.bearers;
    if (motions_[link.ahead(sign)].gives) continue;
    if (burden.wall == nullptr || coefficient(link) > coefficient(*burden.wall)) burden.wall = &link;
  }
}

// One wall takes all of a body's burden, so that a floor of tiles rubs exactly as a slab does.
void Friction::pass_on_burdens(const Chain& chain, int sign) {
  chain.walk(sign, [&](const Link& link) {
    const Burden& burden = burdens_[link.behind(sign)];
    if (!bears(link, sign) || burden.impulse <= 0 || (burden.wall != nullptr && burden.wall != &link)) return;
    const Wide part = burden.wall != nullptr ? burden.impulse : burden.impulse / burden.bearers;
    Wide& borne = borne_[static_cast<std::size_t>(&link - chain.links().data())];
    borne = std::max(borne, part);
    Wide& passed_on = burdens_[link.ahead(sign)].impulse;
    passed_on = std::min(passed_on + part, greatest_impulse);
  });
}

bool Friction::bears(const Link& link, int sign) const {
  return motions_[link.behind(sign)].gives && scene_.pairs[link.pair].pressed[link.way.axis] != 0;
}

Fixed Friction::coefficient(const Link& link) const {
  return std::max(motions_.traits(link.low).friction, motions_.traits(link.high).friction);
}

Fixed Friction::slowing(const Link& link, Wide impulse) const {
  Wide speed = 0;
  for (const NodeIndex node : {link.low, link.high}) {
    if (motions_[node].gives) speed += (impulse << impulse_shift) / motions_[node].mass;
  }
  return saturate(multiply(saturate(speed, Fixed{1} << 62), coefficient(link)), 4 * fastest);
}

void Friction::rub() {
  for (int round = 0; round < rubbing_rounds; ++round) {
    for (Grip& grip : grips_) {
      const int along = grip.link.way.across();
      const Fixed change = saturate(motions_.closing(grip.link, along), grip.slowing);
      if (change == 0) continue;
      motions_.exchange(grip.link, along, change);
      grip.slowing -= std::abs(change);
    }
  }
  grips_.clear();
}

}  // namespace tickcheck::reference::core
