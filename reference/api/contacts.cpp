// What a body is in contact with.
#include "api/impl.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {
namespace {

// Calls visit(other, normal toward it). The state lists the contacts of the last step, and a body may have been moved
// or changed since.
template <class Visit>
void for_each_contact(core::Machinery& machinery, const core::Body& body, Visit visit) {
  core::State& state = machinery.state;
  for (const core::Ref ref : machinery.space.near(state, body.box)) {
    const core::Body& other = state.bodies[ref];
    if (!std::ranges::binary_search(state.contacts, core::pair_key(state.bodies.ref(body), ref))) continue;
    if (adjoin(body.box, other.box) && can_pair(body, other) && !body.sensor && !other.sensor)
      visit(other, normal_between(body.box, other.box));
  }
}

}  // namespace

std::vector<Contact> World::contacts(BodyId id) const {
  std::vector<Contact> contacts;
  for_each_contact(*impl_, impl_->living_body(id), [&](const core::Body& other, core::Normal normal) {
    contacts.push_back({impl_->state.bodies.identity(other), direction_of(normal.reversed())});
  });
  return contacts;
}

BodyId World::ground(BodyId id) const {
  const core::Body& body = impl_->living_body(id);
  const core::Normal down = impl_->state.down_for(body);
  BodyId ground;
  core::Fixed widest = 0;
  for_each_contact(*impl_, body, [&](const core::Body& other, core::Normal normal) {
    const core::Fixed width = common_part(body.box, other.box).size(normal.across());
    if (normal != down || width <= widest) return;
    widest = width;
    ground = impl_->state.bodies.id(other);
  });
  return ground;
}

}  // namespace tickcheck::reference
