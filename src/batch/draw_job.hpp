#pragma once

#include "batch/sheet_store.hpp"
#include "batch/space.hpp"

#include <span>

namespace flipbook::detail {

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

    /// Whether the filter averages over a pixel's footprint, and so uses mipmaps.
    [[nodiscard]] bool averages() const {
        return options.filter == Filter::pixel_art || options.filter == Filter::smooth;
    }
    [[nodiscard]] bool has_custom_shader() const { return options.shader != ShaderId{}; }
    /// How far past a frame's ink, in texels, a pixel can still get colour.
    [[nodiscard]] float filter_reach() const {
        constexpr float whole_frame = 65'536;
        return has_custom_shader() ? whole_frame : averages() ? 1 : options.filter == Filter::linear ? 0.5F : 0;
    }
    /// Whether the fragment shader may sample outside a frame's padding, and must clamp to the frame itself.
    [[nodiscard]] bool clamps_to_frame() const { return averages() || has_custom_shader() || target.multisampled; }
    /// Nearest filtering at a whole-number scale shows the same texels from the nearest whole pixel,
    /// and from there no sample falls on the border between two texels.
    [[nodiscard]] bool snaps_whole_scales() const {
        return options.snap || (options.filter == Filter::nearest && !target.multisampled);
    }
};

} // namespace flipbook::detail
