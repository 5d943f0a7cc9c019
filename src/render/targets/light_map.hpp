#pragma once

#include "gl/stream.hpp"
#include "render/targets/picture_passes.hpp"

namespace flipbook::detail {

/// The light at each part of the viewport, which the sprites' fragment shader multiplies by. So lighting needs no blend
/// of its own, can pass over any layers, and breaks no batch. Shadows would be drawn into it, and normal maps would
/// read a second one that holds the light's direction.
class LightMap {
public:
    LightMap(const Device& gl, QuadDrawer& quads) : gl_(gl), quads_(quads) {}

    /// For the first context or a new one.
    void restart(Stream& stream);
    /// Paints the lighting of the job, which has its view, unless the last draw's was the same. It leaves the map
    /// bound, and tells the job where it is. Returns how many lights have a number that is not finite.
    std::size_t prepare(DrawJob& job, BindingGuard& bindings);

private:
    /// shaders/lights/light.vert reads it.
    struct alignas(texel_bytes) LightRecord {
        Vec2 position;
        float radius;
        /// Half a cone's angle, and how much of that it fades over.
        float half_angle;
        std::array<float, 3> color;
        float fade_angle;
        Vec2 direction;
        Vec2 unused;
    };
    /// All but the lights that the map depends on.
    struct Setting {
        std::array<float, 16> to_clip{};
        std::array<Vec2, 5> view{};
        Size size{};
        Color ambient{};
        bool operator==(const Setting&) const = default;
    };

    /// Fills `wanted_` with those in view, and returns how many are not sound.
    std::size_t gather(const DrawJob& job);
    void paint(const DrawJob& job, const Setting& setting, BindingGuard& bindings);

    const Device& gl_;
    QuadDrawer& quads_;
    Stream* stream_ = nullptr;
    /// It only grows, so that views of several sizes can take turns.
    std::optional<Offscreen> map_;
    std::optional<Setting> painted_setting_;
    std::vector<LightRecord> painted_;
    std::vector<LightRecord> wanted_;
};

} // namespace flipbook::detail
