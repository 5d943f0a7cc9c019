#pragma once

#include "render/atlas/sheet_store.hpp"
#include "render/space.hpp"

#include <span>

namespace flipbook::detail {

/// Whether the filter averages over a pixel's footprint, and so uses mipmaps.
constexpr bool averages(Filter filter) {
    return filter == Filter::pixel_art || filter == Filter::smooth;
}

/// How far past a frame's trim, in texels, a pixel can still get colour.
constexpr float filter_reach(Filter filter, bool has_custom_shader) {
    return has_custom_shader ? Crop::beyond : averages(filter) ? 1 : filter == Filter::linear ? 0.5F : 0;
}

/// Whether the fragment shader may sample outside a frame's padding, and must clamp to the frame itself.
constexpr bool clamps_to_frame(Filter filter, bool has_custom_shader, bool multisampled) {
    return averages(filter) || has_custom_shader || multisampled;
}

/// Multiply and screen scale each channel of what is behind by its own factor, which one alpha cannot say.
constexpr bool is_per_channel(Blend blend) {
    return blend == Blend::multiply || blend == Blend::screen;
}

/// The y that a sprite is sorted by.
inline float sorting_y(const SpriteExtras& extras, float own_y) {
    return extras.sort_y && std::isfinite(*extras.sort_y) ? *extras.sort_y : own_y;
}

/// What the stages share about one draw.
struct DrawJob {
    const SheetStore* sheets = nullptr;
    std::span<const Sprite> sprites{};
    Time now{};
    DrawOptions options{};
    Target target{};
    View view{};
    /// Null while the sprites lie in the plane z = 0.
    const Space* space = nullptr;
    /// The shader's, in texels.
    float margin = 0;

    /// Within a layer, a sprite is in front of another if its position goes further along this.
    [[nodiscard]] Vec3 sort_axis() const {
        const float y = options.sort == Sort::y ? 1.0F : options.sort == Sort::y_up ? -1.0F : 0.0F;
        return options.sort == Sort::depth ? space->toward_camera : Vec3{0, y, 0};
    }
    /// How much farther from its pivot the margin takes a frame's corner.
    [[nodiscard]] float margin_reach() const { return margin * 1.415F; }
    [[nodiscard]] bool cuts_out() const { return options.depth != Depth::test; }
    [[nodiscard]] bool orders_by_depth() const { return options.depth == Depth::order; }

    [[nodiscard]] bool has_custom_shader() const { return options.shader != ShaderId{}; }
    [[nodiscard]] bool clamps_to_frame() const {
        return detail::clamps_to_frame(options.filter, has_custom_shader(), target.multisampled);
    }
    /// Nearest filtering at a whole-number scale shows the same texels from the nearest whole pixel,
    /// and from there no sample falls on the border between two texels.
    [[nodiscard]] bool snaps_whole_scales() const {
        return options.snap || (options.filter == Filter::nearest && !target.multisampled);
    }
};

} // namespace flipbook::detail
