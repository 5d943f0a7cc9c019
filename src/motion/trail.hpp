#pragma once

#include "motion/fixed_point.hpp"

#include <flipbook/emitter.hpp>

namespace flipbook::detail {

/// The sprite's position, scale and rotation.
inline Waypoint waypoint_of(const Sprite& sprite, Time time) {
    return {time.count(), sprite.position, sprite.scale, sprite.rotation};
}

inline void put_at(const Waypoint& waypoint, Sprite& sprite) {
    sprite.position = waypoint.position;
    sprite.scale = waypoint.scale;
    sprite.rotation = waypoint.rotation;
}

/// Gives it the position, scale and rotation of the leader, and remembers nothing.
void jump(Emitter& emitter, const Sprite& leader);
/// `Emitter::follow`. It returns how many of the trail's first waypoints are as they were.
std::size_t steer(Emitter& emitter, const Sprite& leader, Time now, Time history);

/// The emitter's sprite, placed where it was at that time but for its motion. shaders/lib/trail.glsl does the same.
Sprite on_trail(const Emitter& emitter, Time time);

} // namespace flipbook::detail
