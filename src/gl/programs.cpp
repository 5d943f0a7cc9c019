#include "gl/programs.hpp"

#include "base/message.hpp"
#include "embedded_shaders.hpp"
#include "gl/compile.hpp"

#include <numeric>

namespace flipbook::detail {
namespace {

constexpr std::string_view desktop_header = "#version 330 core\n";
constexpr std::string_view es_header = "#version 300 es\n";
constexpr std::string_view es_dual_source = "#extension GL_EXT_blend_func_extended : require\n";
constexpr std::string_view es_precisions = "precision highp float;\nprecision highp int;\n"
                                           "precision highp sampler2D;\nprecision highp sampler2DArray;\n"
                                           "precision highp usampler2D;\n";

std::string joined(std::initializer_list<std::string_view> files) {
    std::string text;
    for (const std::string_view file : files) {
        text += embedded_shaders(file);
    }
    return text;
}

} // namespace

Program Programs::build(const Variant& variant, std::string_view custom_source, BindingGuard& bindings) const {
    const bool dual_source = variant.rich && gl_.dual_source && variant.depth == Depth::test;
    const std::array<std::pair<const char*, int>, 13> macros{{{"WORD_ROW_BITS", limits_.word_row_bits},
                                                              {"PAGE_BANKS", atlas_banks_},
                                                              {"PAGES_A_BANK", limits_.pages_a_bank},
                                                              {"RECORD_SOURCE", static_cast<int>(variant.source)},
                                                              {"CLAMPED", variant.clamped ? 1 : 0},
                                                              {"SRGB_TARGET", variant.srgb_target ? 1 : 0},
                                                              {"FILTER", static_cast<int>(variant.filter)},
                                                              {"THIRD_AXIS", variant.third_axis ? 1 : 0},
                                                              {"DEPTH", static_cast<int>(variant.depth)},
                                                              {"FEATURES", variant.features},
                                                              {"RICH", variant.rich ? 1 : 0},
                                                              {"DUAL_SOURCE", dual_source ? 1 : 0},
                                                              {"CUSTOM_SHADER", variant.custom_shader != 0 ? 1 : 0}}};
    const std::string version(gl_.es ? es_header : desktop_header);
    std::string header(gl_.es ? es_precisions : "");
    // Our macros must not rewrite the host's own names.
    std::string before_custom;
    for (const auto& [name, value] : macros) {
        header += message("#define ", name, " ", value) + "\n";
        before_custom += message("#undef ", name) + "\n";
    }
    const std::string vertex =
        version + header + joined({"gl/shaders/words.glsl", "gl/shaders/records.glsl"}) +
        (variant.files->places_sprites ? joined({"batch/instance.glsl", "batch/extras.glsl", "gl/shaders/place.glsl"})
                                       : "") +
        joined({variant.files->vertex_helpers, variant.files->vertex});
    std::string fragment = version + std::string(gl_.es && dual_source ? es_dual_source : "") + header +
                           joined({"gl/shaders/srgb.glsl", variant.files->fragment});
    if (variant.custom_shader != 0) {
        fragment += before_custom + "#line 1\n" + std::string(custom_source) + "\n";
    }
    Object object = link_program(gl_, vertex, fragment, custom_source);
    const auto at = [this, name = GLuint{object}](const char* uniform) {
        return gl_.GetUniformLocation(name, uniform);
    };
    std::array<GLint, unit_count> units{};
    std::iota(units.begin(), units.end(), 0);
    bindings.program(object);
    gl_.Uniform1iv(at("atlas"), std::max(atlas_banks_, 1), &units[first_atlas_unit]);
    gl_.Uniform1iv(at("columns"), column_units, &units[first_column_unit]);
    gl_.Uniform1iv(at("flipbook_textures"), host_units, &units[first_host_unit]);
    gl_.Uniform1i(at("flipbook_palettes"), palette_unit);
    gl_.Uniform1i(at("frame_table"), frame_table_unit);
    gl_.Uniform1i(at("stream_words"), stream_unit);
    return {variant,
            std::move(object),
            at("stream"),
            at("to_clip"),
            at("view_axes"),
            at("view_shift"),
            at("view_origin"),
            at("view_flags"),
            at("filter_reach"),
            at("texel_size"),
            at("parameters"),
            at("third_column"),
            at("constants"),
            at("sprite_axes"),
            at("depth_order"),
            at("flipbook_cutout"),
            at("snaps_positions"),
            at("rich"),
            at("flipbook_margin"),
            at("flipbook_textures")};
}

std::string_view Programs::source_of(const Variant& variant) const {
    return variant.custom_shader != 0 ? std::string_view(custom_shaders_.at(variant.custom_shader).source) : "";
}

Program& Programs::get(const Variant& variant, BindingGuard& bindings) {
    for (Program& program : programs_) {
        if (program.variant == variant) {
            return program;
        }
    }
    return programs_.emplace_back(build(variant, source_of(variant), bindings));
}

void Programs::set_atlas_banks(int banks, BindingGuard& bindings) {
    if (std::exchange(atlas_banks_, banks) != banks) {
        for (const Program& old : std::exchange(programs_, {})) {
            get(old.variant, bindings);
        }
    }
}

void Programs::add_custom_shader(const Variant& first, const CustomShader& shader, BindingGuard& bindings) {
    programs_.push_back(build(first, shader.source, bindings));
    custom_shaders_.emplace(first.custom_shader, shader);
}

const CustomShader* Programs::custom_shader(std::uint32_t serial) const {
    const auto found = custom_shaders_.find(serial);
    return found != custom_shaders_.end() ? &found->second : nullptr;
}

void Programs::remove_custom_shader(std::uint32_t serial) {
    if (custom_shaders_.erase(serial) != 0) {
        std::erase_if(programs_, [&](const Program& program) { return program.variant.custom_shader == serial; });
    }
}

} // namespace flipbook::detail
