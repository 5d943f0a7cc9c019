#pragma once

#include <flipbook/motion.hpp>

namespace flipbook::detail {

// What can be told of a motion without a time.

/// No number of a motion or an emitter may be larger, so that no sum of them overflows.
constexpr float largest_number = 1e9F;

/// What is wrong with it, or null.
const char* fault_in(const Motion& motion);
/// Throws if something is.
void require_sound(const Motion& motion);

/// What a sound motion can ever do.
struct MotionTraits {
    /// It takes the sprite no farther from its own position.
    float range = 0;
    /// It multiplies the scale by no more.
    float growth = 1;
    bool turns = false;
    /// Whether it changes the position, the scale or the rotation.
    bool places = false;
    /// Whether it leaves the sprite as it is at all times.
    bool is_still = true;

    MotionTraits() = default;
    /// For a sprite that starts at that position.
    MotionTraits(const Motion& motion, Vec2 position);
};

} // namespace flipbook::detail
