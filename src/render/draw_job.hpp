#pragma once

#include "base/affine.hpp"
#include "render/art_uploads.hpp"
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

/// `extras` has one for each sprite, or none.
inline const SpriteExtras& extras_at(std::span<const SpriteExtras> extras, std::size_t index) {
    static constexpr SpriteExtras none;
    return extras.empty() ? none : extras[index];
}

/// The y that a sprite is sorted by.
inline float sorting_y(const SpriteExtras& extras, float own_y) {
    return extras.sort_y && std::isfinite(*extras.sort_y) ? *extras.sort_y : own_y;
}

/// With `YAxis::up`, what is lower on the screen has the smaller y.
constexpr Sort sort_in(YAxis y_axis, Sort sort) {
    return y_axis == YAxis::up && sort == Sort::y ? Sort::y_up : sort;
}

/// Sprites of a list that are culled and sorted alike. They start where the run before ends.
struct NodeRun {
    enum Fate : std::uint8_t {
        /// In no group, and no figures.
        plain,
        /// They are culled against `low` and `high`, which are in the coordinates of their group.
        boxed,
        hidden,
        skipped,
    };

    std::uint32_t end = 0;
    Fate fate = plain;
    /// If so, they all count as having this layer, and as being at `sorting_point`.
    bool is_grouped = false;
    std::int16_t layer = 0;
    Vec2 sorting_point{};
    Vec2 low{};
    Vec2 high{};
};

/// What a `NodeTable` has made of a list's groups and figures.
struct DrawNodes {
    /// Empty if there are none.
    std::span<const NodeRun> runs{};
    /// For each sprite, what leads the shader to its group or its figure; 0 for a plain one.
    std::span<const std::uint32_t> links{};
    /// Where the table starts in its texture.
    int first_texel = 0;
    /// Whether there are clips, masks or figures, which need work for each pixel.
    bool has_cover = false;
    /// Of the sheets of the masks.
    SheetTraits masks{};
    /// In a crowd, the index of the list's first sprite.
    int first_guest = 0;

    [[nodiscard]] const NodeRun& run_of(std::size_t sprite) const {
        return *std::partition_point(runs.begin(), runs.end(), [&](const NodeRun& run) { return run.end <= sprite; });
    }
};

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
    /// The art that a skipped sprite may be waiting for.
    const ArtUploads* art = nullptr;
    DrawNodes nodes{};
    /// For the sheets that have none. `choose_filter` makes `options.filter` the one that the sprites turn out to have.
    Filter default_filter = options.filter;
    /// If they have several, that is the one which needs most of a shader.
    bool mixes_filters = false;
    /// Distance fields count as further filters.
    bool has_fields = false;
    /// The part of its texture that the light map fills.
    std::array<float, 4> light_map_extent{};
    /// It is a crowd's, and the GPU is to move its sprites.
    bool has_motions = false;

    /// Once it is known what the draw shows.
    void choose_filter(SheetTraits shown) {
        has_fields = shown.has_fields();
        mixes_filters = has_fields || shown.filters_differ(default_filter);
        options.filter = shown.last_filter(default_filter);
    }
    [[nodiscard]] Filter filter_of(const UploadedSheet& sheet) const { return sheet.filter().value_or(default_filter); }
    [[nodiscard]] bool has_nodes() const { return !nodes.runs.empty(); }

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
        return mixes_filters || nodes.has_cover ||
               detail::clamps_to_frame(options.filter, has_custom_shader(), target.multisampled);
    }
    /// Nearest filtering at a whole-number scale shows the same texels from the nearest whole pixel,
    /// and from there no sample falls on the border between two texels.
    [[nodiscard]] bool snaps_whole_scales() const {
        return options.snap || (options.filter == Filter::nearest && !target.multisampled);
    }
};

} // namespace flipbook::detail
