#pragma once

#include "render/columns.hpp"

#include <string>

namespace flipbook::detail {

constexpr std::size_t shader_parameter_count = 64;

/// A program's two entry points, in shaders/.
struct ShaderFiles {
    std::string_view vertex;
    std::string_view fragment;
    /// A macro of their own to define, if any.
    std::string_view macro{};
};

inline constexpr ShaderFiles array_shaders{"array.vert", "sprite.frag"};
inline constexpr ShaderFiles crowd_shaders{"crowd.vert", "sprite.frag"};
inline constexpr ShaderFiles posed_crowd_shaders{"crowd.vert", "sprite.frag", "POSED_AHEAD"};
inline constexpr ShaderFiles blit_shaders{"blit.vert", "blit.frag"};
inline constexpr ShaderFiles scatter_shaders{"patching/scatter.vert", "patching/scatter.frag"};
inline constexpr ShaderFiles splice_shaders{"viewport.vert", "patching/splice.frag"};
inline constexpr ShaderFiles unstride_shaders{"viewport.vert", "patching/unstride.frag"};
inline constexpr ShaderFiles light_shaders{"lights/light.vert", "lights/light.frag"};
inline constexpr ShaderFiles resample_shaders{"viewport.vert", "targets/resample.frag"};
inline constexpr ShaderFiles blur_shaders{"viewport.vert", "targets/blur.frag"};
inline constexpr ShaderFiles straighten_shaders{"viewport.vert", "targets/straighten.frag"};

/// What the sprites of a draw use.
struct SpriteFeatures {
    bool rotation = false;
    /// Multiply or screen.
    bool per_channel_blend = false;
    ColumnSet columns{};
    SheetTraits sheets{};
    bool particles = false;
};

/// All that is the same for a whole draw, and is compiled into its program. variants.cpp names the macro of each.
struct Variant {
    const ShaderFiles* files = nullptr;
    Filter filter = Filter::nearest;
    /// Each sheet chooses, among `linear` and `nearest`, or if `filter` is `smooth` among all.
    bool mixes_filters = false;
    bool has_fields = false;
    Depth depth = Depth::test;
    /// The view is upright, and no sprite is rotated.
    bool axis_aligned = false;
    bool in_3d = false;
    bool multisampled = false;
    bool srgb_target = false;
    bool dual_source_blend = false;
    /// Groups and figures.
    bool has_nodes = false;
    /// As `DrawNodes` has it.
    bool has_cover = false;
    bool is_lit = false;
    bool y_is_up = false;
    bool has_particles = false;
    /// Those that it can read. A draw need not have them all.
    ColumnSet columns{};
    /// The serial of a host's shader, or 0.
    std::uint32_t host_shader = 0;

    bool operator==(const Variant&) const = default;
};

/// Features that few draws use share one variant, so that a warm-up has few to compile.
Variant variant_for(const DrawJob& job, const ShaderFiles& files, SpriteFeatures features, bool has_dual_source);

/// Calls `visit(job, features)` for a draw of each variant that the job's options and target can need, whatever the
/// view and the sprites, which use no more than `most`. If the job has nodes, which have no cover, that is with them,
/// with cover too, and without.
template <class Visit> void for_each_variant(DrawJob job, const SpriteFeatures& most, Visit visit) {
    job.view.upright = true;
    const auto visit_features = [&](DrawJob kind, SheetTraits shown) {
        kind.choose_filter(shown);
        const ColumnSet always = most.columns & (column_set<ZColumn>() | column_set<MotionColumn>());
        for (const bool rotation : {false, true}) {
            const auto visit_with = [&](bool per_channel_blend, ColumnSet columns) {
                visit(kind, SpriteFeatures{rotation, per_channel_blend, columns, {}, most.particles});
            };
            visit_with(false, always);
            visit_with(false, always | (most.columns & column_set<CropColumn>()));
            visit_with(false, most.columns);
            visit_with(most.per_channel_blend, most.columns);
        }
    };
    DrawNodes covering = job.nodes;
    covering.has_cover = job.has_nodes();
    for (const DrawNodes nodes : {covering, job.nodes, DrawNodes{}}) {
        job.nodes = nodes;
        visit_features(job, {});
        for (const Filter filter : {Filter::nearest, Filter::linear, Filter::pixel_art, Filter::smooth}) {
            if (most.sheets.has_own(filter) && filter != job.default_filter) {
                visit_features(job, {filter, false});
                visit_features(job, SheetTraits(filter, false) |= SheetTraits(std::nullopt, false));
            }
        }
        if (most.sheets.has_own(Filter::nearest) && most.sheets.has_own(Filter::linear)) {
            visit_features(job, SheetTraits(Filter::nearest, false) |= SheetTraits(Filter::linear, false));
        }
        if (most.sheets.has_fields()) {
            visit_features(job, {Filter::smooth, false, true});
        }
        if (!job.has_nodes()) {
            break;
        }
    }
}

/// What a program must know of the device and the atlas.
struct ShaderPlatform {
    bool es = false;
    bool stream_in_buffer_texture = false;
    int row_bits = 12;
    /// 0 while the atlas is one plain texture.
    int atlas_banks = 0;
    int pages_a_bank = 1;
    /// A software rasteriser only imitates them.
    bool quick_half_floats = false;
};

struct ProgramSource {
    std::string vertex;
    std::string fragment;
};

/// Expands the includes, and defines the macros. `host_source` ends the fragment shader, from line 1.
ProgramSource source_of(const Variant& variant, const ShaderPlatform& platform, std::string_view host_source);
/// What the crowds that a compute shader serves may have.
enum class ComputeVariant : std::uint8_t { still, moving };
/// The same for a file in shaders/compute/.
std::string compute_source_of(std::string_view file, ComputeVariant kind, const ShaderPlatform& platform);

} // namespace flipbook::detail
