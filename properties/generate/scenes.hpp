// The situations that cases are made of. Uniform random boxes almost never touch, tie or stand still, and that is
// where the faults are, so each of these aims at one such thing.
#pragma once

#include "generate/cases.hpp"
#include "generate/scene.hpp"

namespace tickcheck {

// One mover and walls.
void stage_shot(Scene& scene);
void stage_buried_shot(Scene& scene);
void stage_corner(Scene& scene);
void stage_slide(Scene& scene);
void stage_tiles(Scene& scene);
void stage_ledge(Scene& scene);
void stage_near_miss(Scene& scene);
void stage_gate(Scene& scene);
void stage_flight(Scene& scene);
void stage_jump(Scene& scene);

// Several movers.
void stage_room(Scene& scene);
void stage_duel(Scene& scene);
void stage_push(Scene& scene);
void stage_blow(Scene& scene);
void stage_convoy(Scene& scene);
void stage_pincer(Scene& scene);
void stage_overlap(Scene& scene);
void stage_lift(Scene& scene);
void stage_scatter(Scene& scene);
void stage_parade(Scene& scene);
void stage_fight(Scene& scene);
void stage_spikes(Scene& scene);
void stage_hunt(Scene& scene);
void stage_ghosts(Scene& scene);

// Bodies in contact, with nothing else within reach.
void stage_walk(Scene& scene);
void stage_wall_slide(Scene& scene);
void stage_landing(Scene& scene);
void stage_edge(Scene& scene);
void stage_hop(Scene& scene);
void stage_rest(Scene& scene);
void stage_ride(Scene& scene);
void stage_ride_into_wall(Scene& scene);
void stage_lift_edge(Scene& scene);
void stage_steady_push(Scene& scene);
void stage_square_hit(Scene& scene);

// Bodies that stay against something while other things happen.
void stage_corridor(Scene& scene);
void stage_brink(Scene& scene);
void stage_trapdoor(Scene& scene);
void stage_elevator(Scene& scene);
void stage_stomp(Scene& scene);
void stage_slow_meeting(Scene& scene);

// Stages one that suits the theme and the engine.
void stage_any(Scene& scene, Theme theme);

}  // namespace tickcheck
