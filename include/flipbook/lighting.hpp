#pragma once

#include <flipbook/image.hpp>

#include <cstdint>
#include <span>

namespace flipbook {

/// A point light, or with a `spread` a cone. It adds its colour to the ambient one.
struct Light {
    /// In the world.
    Vec2 position{};
    /// Where it has faded to nothing, in the world's units. At a share `d` of that it is `(1 - d * d)` squared as
    /// bright.
    float radius = 100;
    /// Its alpha dims it.
    Color color{255, 255, 255, 255};
    /// Multiplies the colour. Above 1, the fully lit middle grows.
    float intensity = 1;
    /// The way that a cone points, in radians from +x toward +y.
    float direction = 0;
    /// The cone's whole angle, in radians. A full turn or more shines all round.
    float spread = 7;
    /// The share of the cone's angle over which it fades at its sides, from 0 to 1.
    float softness = 0.3F;
};

/// What a draw's sprites are multiplied by. Light reveals their own colours, and never makes them brighter than that.
struct Lighting {
    /// The light that is everywhere. Its alpha is not used.
    Color ambient{0, 0, 0, 255};
    /// Any number.
    std::span<const Light> lights{};
    /// Sprites below this layer, or above `highest_layer`, keep their own colours.
    std::int16_t lowest_layer = INT16_MIN;
    std::int16_t highest_layer = INT16_MAX;
};

} // namespace flipbook
