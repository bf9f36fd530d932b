// What the API accepts. Anything else throws std::invalid_argument, in release builds too, and changes nothing.
#pragma once

namespace tickcheck::reference::limits {

inline constexpr double range = 1e6;           // px from the origin; a body that goes further is reported
inline constexpr double max_coordinate = 1e7;  // px
inline constexpr double min_size = 1.0 / 1024;
inline constexpr double max_size = 2e7;
inline constexpr double max_speed = 1e7;          // px/s on each axis; gravity and impulses add no more past it
inline constexpr double max_gravity = 1e9;        // px/s^2
inline constexpr double max_gravity_scale = 1e3;  // of either sign
inline constexpr double min_mass = 1e-6;
inline constexpr double max_mass = 1e9;
inline constexpr double max_friction = 1e3;
inline constexpr double max_drag = 1e6;             // per second
inline constexpr double max_hp = 1e9;               // and damage
inline constexpr double max_sight = 1e8;            // px, and reach
inline constexpr double max_character_reach = 1e5;  // px, for each field of a Character
inline constexpr double max_time_rate = 1e3;
inline constexpr double min_tick_hz = 0.1;
inline constexpr double max_tick_hz = 1e6;
inline constexpr double max_step_seconds = 60;
inline constexpr int groups = 32;
inline constexpr int max_threads = 64;

}  // namespace tickcheck::reference::limits
