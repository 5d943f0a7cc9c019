#include "render/variants.hpp"

#include "base/figure.hpp"
#include "base/message.hpp"
#include "embedded_shaders.hpp"
#include "gl/compute.hpp"
#include "motion/emitter_record.hpp"
#include "motion/motion_record.hpp"
#include "render/array/kernels.hpp"
#include "render/crowd/records.hpp"
#include "render/nodes/node_records.hpp"

namespace flipbook::detail {
namespace {

struct Macro {
    std::string name;
    std::string value;
};

template <class Value> Macro constant(const char* name, const Value& value) {
    return {name, message(value)};
}

/// GLSL wants a point in a float.
Macro float_constant(const char* name, float value) {
    return {name, message("float(", double{value}, ")")};
}

int filter_kind(Field field) {
    return static_cast<int>(Filter::smooth) + static_cast<int>(field);
}

/// The strides, flags and enum values that a struct and its GLSL must agree on.
std::vector<Macro> constants_of(const Variant& variant, const ShaderPlatform& platform) {
    return {constant("ROW_BITS", platform.row_bits),
            constant("ATLAS_BANKS", platform.atlas_banks),
            constant("PAGES_A_BANK", platform.pages_a_bank),
            constant("HOST_TEXTURES", host_units),
            constant("HOST_PARAMETERS", shader_parameter_count),
            constant("BLEND_ADDITIVE", static_cast<int>(Blend::additive)),
            constant("BLEND_MULTIPLY", static_cast<int>(Blend::multiply)),
            constant("BLEND_SCREEN", static_cast<int>(Blend::screen)),
            constant("INSTANCE_BLEND_SHIFT", Instance::blend_shift),
            constant("RESIDENT_DRAWABLE", ResidentSprite::drawable),
            constant("RESIDENT_PAUSED", ResidentSprite::paused),
            constant("RESIDENT_BLEND_SHIFT", ResidentSprite::blend_shift),
            constant("TRACK_UNEVEN", message(TrackEntry::uneven, "u")),
            constant("PIECE_ARRIVES", message(SplicePiece::arrives, "u")),
            constant("NO_SPRITE", message(KeyedSprite::none, "u")),
            constant("DIGIT_BITS", KeyedSprite::digit_bits),
            constant("WORKGROUP_SIZE", workgroup_size),
            constant("SOURCE_BINDING", source_binding),
            constant("TARGET_BINDING", target_binding),
            constant("TALLY_BINDING", tally_binding),
            constant("COMMAND_BINDING", command_binding),
            float_constant("SNAP_ROUNDING", snap_rounding),
            constant("NEAREST_FILTER", static_cast<int>(Filter::nearest)),
            constant("LINEAR_FILTER", static_cast<int>(Filter::linear)),
            constant("PIXEL_ART_FILTER", static_cast<int>(Filter::pixel_art)),
            constant("FIELD_RED", filter_kind(Field::red)),
            constant("FIELD_GREEN", filter_kind(Field::green)),
            constant("FIELD_MIPMAP", filter_kind(Field::green_behind_blue) + 1 - filter_kind(Field::red)),
            float_constant("FIELD_RANGE", field_range),
            float_constant("FIELD_ALPHA", field_alpha),
            constant("FIGURE_REPEATING_TRIANGLE", static_cast<int>(FigureKind::repeating_triangle)),
            constant("FIGURE_BOX", static_cast<int>(FigureKind::box)),
            constant("FIGURE_ARC", static_cast<int>(FigureKind::arc)),
            constant("FIGURE_POLYGON", static_cast<int>(FigureKind::polygon)),
            constant("FIGURE_SIDES_SHIFT", FigureHeader::sides_shift),
            constant("FIGURE_GROUP_SHIFT", FigureHeader::group_shift),
            constant("LINK_TO_FIGURE", message(link_to_figure, "u")),
            constant("DEEPEST_CLIPS", 2 * Group::deepest),
            constant("CLIP_IS_MASK", message(ClipRecord::is_mask, "u")),
            constant("CLIP_IS_SHARP", message(ClipRecord::is_sharp, "u")),
            constant("CLIP_PAGE_SHIFT", ClipRecord::page_shift),
            constant("LAST_FILTER", static_cast<int>(variant.filter))};
}

/// The same for shaders/lib/movers.glsl, and what that includes.
std::vector<Macro> motion_constants() {
    const auto number = [](const char* name, auto value) { return constant(name, static_cast<int>(value)); };
    const auto bits = [](const char* name, std::uint32_t value) { return constant(name, message(value, "u")); };
    return {number("RESIDENT_MOVES", ResidentSprite::moves),
            number("RESIDENT_EMITS", ResidentSprite::emits),
            bits("INSERTION_IS_SINGLE", Insertion::is_single),
            bits("MOTION_EMITS", MotionHeader::emits),
            bits("MOTION_IS_MORTAL", MotionHeader::is_mortal),
            bits("MOTION_HAS_CENTER", MotionHeader::has_center),
            bits("MOTION_TRAVELS", MotionHeader::travels),
            bits("MOTION_TRAVELS_LONG", MotionHeader::travels_long),
            bits("MOTION_SPINS", MotionHeader::spins),
            bits("MOTION_LONG_AGE", MotionHeader::long_age),
            number("MOTION_TWEEN_COUNT_SHIFT", MotionHeader::tween_count_shift),
            number("TWEEN_REPEAT_SHIFT", TweenRecord::repeat_shift),
            number("TWEEN_EASE_SHIFT", TweenRecord::ease_shift),
            number("TWEEN_DELAY_SHIFT", TweenRecord::delay_shift),
            number("REPEAT_ONCE", Repeat::once),
            number("REPEAT_PINGPONG", Repeat::pingpong),
            number("CHANNEL_TURN", TweenChannel::turn),
            number("CHANNEL_SCALE", TweenChannel::scale),
            number("CHANNEL_TINT", TweenChannel::tint),
            number("EASE_SINE", Ease::sine_in),
            number("EASE_QUAD", Ease::quad_in),
            number("EASE_BACK", Ease::back_in),
            number("EASE_ELASTIC", Ease::elastic_in),
            number("EASE_BOUNCE", Ease::bounce_in),
            bits("EMITTER_PREWARMS", EmitterRecord::prewarms),
            bits("EMITTER_IS_RADIAL", EmitterRecord::is_radial),
            bits("EMITTER_FACES_TRAVEL", EmitterRecord::faces_travel),
            bits("EMITTER_CARRIES", EmitterRecord::carries),
            bits("EMITTER_SORTS_AS_ONE", EmitterRecord::sorts_as_one),
            number("EMITTER_CLIP_SHIFT", EmitterRecord::clip_shift),
            number("EMITTER_COUNTS_SHIFT", EmitterRecord::counts_shift),
            number("EMITTER_LISTS_TEXEL", offsetof(EmitterRecord, lists) / texel_bytes),
            number("EMITTER_SOURCES_TEXEL", offsetof(EmitterRecord, sources) / texel_bytes),
            number("EMITTER_MOST_BURSTS", Emitter::most_bursts),
            number("LIST_TINTS", EmitterRecord::tints),
            number("LIST_COLORS", EmitterRecord::colors),
            number("LIST_OPACITIES", EmitterRecord::opacities),
            number("LIST_SIZES", EmitterRecord::sizes),
            number("SHAPE_LINE", EmitterShape::Kind::line),
            number("SHAPE_RING", EmitterShape::Kind::ring),
            number("CLIP_PLAYED", ParticleClip::played),
            number("CLIP_STAGGERED", ParticleClip::staggered),
            number("CLIP_STRETCHED", ParticleClip::stretched)};
}

std::vector<Macro> macros_of(const Variant& variant, const ShaderPlatform& platform) {
    const bool has_host_shader = variant.host_shader != 0;
    const std::initializer_list<std::pair<std::string_view, bool>> switches{
        {"MIXED_FILTERS", variant.mixes_filters},
        {"HAS_FIELDS", variant.has_fields},
        {"MIPMAPS", averages(variant.filter)},
        {"CLAMP_TO_FRAME", variant.mixes_filters || variant.has_cover ||
                               clamps_to_frame(variant.filter, has_host_shader, variant.multisampled)},
        {"HAS_NODES", variant.has_nodes},
        {"HAS_COVER", variant.has_cover},
        {"HAS_LIGHTING", variant.is_lit},
        {"HAS_PARTICLES", variant.has_particles},
        {"Y_IS_UP", variant.y_is_up},
        {"DEPTH_CUTOUT", variant.depth != Depth::test},
        {"DEPTH_ORDER", variant.depth == Depth::order},
        {"PLANE_DEPTH", variant.depth == Depth::write && !variant.axis_aligned},
        {"AXIS_ALIGNED", variant.axis_aligned},
        {"IN_3D", variant.in_3d},
        {"MULTISAMPLED", variant.multisampled},
        {"SRGB_TARGET", variant.srgb_target},
        {"DUAL_SOURCE_BLEND", variant.dual_source_blend},
        {"HOST_SHADER", has_host_shader},
        {"STREAM_IN_BUFFER_TEXTURE", platform.stream_in_buffer_texture},
        {"QUICK_HALF_FLOATS", platform.quick_half_floats},
        {variant.files->macro, !variant.files->macro.empty()}};
    std::vector<Macro> macros = constants_of(variant, platform);
    if (variant.columns[column_index<MotionColumn>()]) {
        const std::vector<Macro> for_motion = motion_constants();
        macros.insert(macros.end(), for_motion.begin(), for_motion.end());
    }
    for (const auto& [name, is_on] : switches) {
        if (is_on) {
            macros.push_back({std::string(name), "1"});
        }
    }
    for_each_column([&](auto column, std::size_t index) {
        std::string name = message("HAS_", column.name);
        std::transform(name.begin(), name.end(), name.begin(),
                       [](char letter) { return static_cast<char>(letter >= 'a' ? letter - 'a' + 'A' : letter); });
        if (variant.columns[index]) {
            macros.push_back({name, "1"});
        }
    });
    return macros;
}

template <class Column> std::string accessor_of(bool is_read) {
    constexpr std::size_t field_bytes = 4;
    constexpr std::size_t fields = sizeof(RowOf<Column>) / field_bytes;
    const std::string stored_type = fields == 1 ? "uint" : message("uvec", fields);
    std::string default_row;
    for (const std::uint32_t field : std::bit_cast<std::array<std::uint32_t, fields>>(Column::pack({}, 0))) {
        default_row += message(default_row.empty() ? "" : ", ", field, "u");
    }
    const std::string start = message("first_", Column::name, "_texel");
    const std::string row =
        message(is_read ? message(start, " >= 0 ? column_", stored_type, "(", start, ", row) : ") : "", stored_type,
                "(", default_row, ")");
    return message(is_read ? message("uniform int ", start, "; ") : "", stored_type, " ", Column::name,
                   "_bits(int row) { return ", row, "; } ", Column::glsl_type, " ", Column::name,
                   "_of(int row) { return ", Column::glsl_type == stored_type ? "" : "uintBitsToFloat", "(",
                   Column::name, "_bits(row)); }");
}

/// Replaces each line of `#include "FILE"`.
void append_file(std::string_view path, ColumnSet columns, std::string& text) {
    constexpr std::string_view directive = "#include \"";
    if (path == "column_accessors") {
        for_each_column(
            [&]<class Column>(Column, std::size_t index) { text += accessor_of<Column>(columns[index]) + "\n"; });
        return;
    }
    std::string_view rest = embedded_shaders(path);
    for (std::size_t at = 0; (at = rest.find(directive)) != std::string_view::npos;) {
        text += rest.substr(0, at);
        rest.remove_prefix(at + directive.size());
        append_file(rest.substr(0, rest.find('"')), columns, text);
        rest.remove_prefix(rest.find('"') + 1);
    }
    text += rest;
}

std::string stage_source(std::string_view file, std::string header, const Variant& variant,
                         const std::vector<Macro>& macros) {
    std::string body;
    append_file(file, variant.columns, body);
    // With only the macros that it names, a stage is the same text in many variants, which drivers cache.
    for (const Macro& macro : macros) {
        header +=
            body.find(macro.name) != std::string::npos ? message("#define ", macro.name, " ", macro.value) + "\n" : "";
    }
    return header + body;
}

std::string precisions_for(const ShaderPlatform& platform) {
    return platform.es ? "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp "
                         "usampler2D;\n"
                       : "";
}

} // namespace

Variant variant_for(const DrawJob& job, const ShaderFiles& files, SpriteFeatures features, bool has_dual_source) {
    const ColumnSet shaded = columns_shaded_by(job);
    const ColumnSet common = column_set<ZColumn>() | column_set<CropColumn>() | column_set<MotionColumn>();
    const bool dual_source_blend = features.per_channel_blend && has_dual_source && !job.cuts_out();
    const bool is_general = dual_source_blend || job.has_nodes() || (features.columns & shaded & ~common).any();
    return {.files = &files,
            .filter = job.mixes_filters && averages(job.options.filter) ? Filter::smooth : job.options.filter,
            .mixes_filters = job.mixes_filters,
            .has_fields = job.has_fields,
            .depth = job.options.depth,
            .axis_aligned = job.view.upright && !features.rotation && job.space == nullptr && !is_general,
            .in_3d = job.space != nullptr,
            .multisampled = job.target.multisampled,
            .srgb_target = job.target.srgb,
            .dual_source_blend = dual_source_blend,
            .has_nodes = job.has_nodes(),
            .has_cover = job.nodes.has_cover,
            .is_lit = job.options.lighting.has_value(),
            .y_is_up = job.options.y_axis == YAxis::up,
            .has_particles = features.particles && job.has_motions,
            .columns = is_general ? shaded : (features.columns | column_set<ZColumn>()) & shaded,
            .host_shader = Access::serial(job.options.shader)};
}

ProgramSource source_of(const Variant& variant, const ShaderPlatform& platform, std::string_view host_source) {
    const std::string version = platform.es ? "#version 300 es\n" : "#version 330 core\n";
    const std::string precisions = precisions_for(platform);
    const std::string extension =
        platform.es && variant.dual_source_blend ? "#extension GL_EXT_blend_func_extended : require\n" : "";
    const std::vector<Macro> macros = macros_of(variant, platform);
    ProgramSource source{stage_source(variant.files->vertex, version + precisions, variant, macros),
                         stage_source(variant.files->fragment, version + extension + precisions, variant, macros)};
    if (variant.host_shader != 0) {
        // Our macros must not rewrite the host's own names.
        for (const Macro& macro : macros) {
            source.fragment +=
                source.fragment.find(macro.name) != std::string::npos ? "#undef " + macro.name + "\n" : "";
        }
        source.fragment += "#undef COLOR_PRECISION\n#line 1\n" + std::string(host_source) + "\n";
    }
    return source;
}

std::string compute_source_of(std::string_view file, ComputeVariant kind, const ShaderPlatform& platform) {
    const bool moves = kind == ComputeVariant::moving;
    const Variant variant{.files = &crowd_shaders,
                          .has_particles = moves,
                          .columns = column_set<ZColumn>() | column_set<SortYColumn>() |
                                     (moves ? column_set<MotionColumn>() : ColumnSet{})};
    const std::string version = platform.es ? "#version 310 es\n" : "#version 430 core\n";
    return stage_source(message("compute/", file), version + precisions_for(platform), variant,
                        macros_of(variant, platform));
}

} // namespace flipbook::detail
