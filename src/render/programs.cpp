#include "render/programs.hpp"

#include "base/message.hpp"

#include <numeric>

namespace flipbook::detail {

Program::Program(const Device& device, const Variant& compiled, Object linked)
    : gl(device), variant(compiled), object(std::move(linked)) {
    for_each_column([&](auto column, std::size_t /*index*/) {
        first_column_texels.emplace_back(gl, object, message("first_", column.name, "_texel").c_str());
    });
}

Object Programs::with_units_assigned(Object program, BindingGuard& bindings) const {
    bindings.program(program);
    const auto assign = [&](const char* sampler, GLuint first_unit, int count = 1) {
        std::array<GLint, most_atlas_banks> units{};
        std::iota(units.begin(), units.end(), static_cast<GLint>(first_unit));
        gl_.Uniform1iv(gl_.GetUniformLocation(program, sampler), count, units.data());
    };
    assign("frame_table", frame_table_unit);
    assign("stream", stream_unit);
    assign("draw_list", stream_unit);
    assign("track_radii", stream_unit);
    assign("atlas", first_atlas_unit, std::max(platform_.atlas_banks, 1));
    assign("crowd_sprites", crowd_sprites_unit);
    assign("crowd_positions", crowd_positions_unit);
    assign("crowd_scales", crowd_scales_unit);
    assign("crowd_rotations", crowd_rotations_unit);
    assign("crowd_tracks", crowd_tracks_unit);
    assign("crowd_steps", crowd_steps_unit);
    assign("crowd_columns", crowd_columns_unit);
    assign("crowd_motions", crowd_motions_unit);
    assign("crowd_insertions", crowd_insertions_unit);
    assign("pass_source", pass_source_unit);
    assign("flipbook_palettes", palette_unit);
    assign("flipbook_nodes", node_unit);
    assign("flipbook_light_map", light_unit);
    assign("picture", picture_unit);
    assign("flipbook_textures", first_host_unit, host_units);
    return program;
}

Program& Programs::build(const Variant& variant, std::string_view host_source, BindingGuard& bindings) {
    const ProgramSource source = source_of(variant, platform_, host_source);
    Object linked = with_units_assigned(link_program(gl_, source.vertex, source.fragment, host_source), bindings);
    return *programs_.emplace_back(std::make_unique<Program>(gl_, variant, std::move(linked)));
}

Object Programs::link_pass(const ShaderFiles& files, BindingGuard& bindings) const {
    const ProgramSource source = source_of({.files = &files}, platform_, {});
    return with_units_assigned(link_program(gl_, source.vertex, source.fragment, {}), bindings);
}

Object Programs::link_compute(std::string_view file, BindingGuard& bindings, ComputeVariant kind) const {
    return with_units_assigned(link_compute_program(gl_, compute_source_of(file, kind, platform_)), bindings);
}

Program& Programs::get(const Variant& variant, BindingGuard& bindings) {
    for (const auto& program : programs_) {
        if (program->variant == variant) {
            return *program;
        }
    }
    const CustomShader* const shader = custom_shader(variant.host_shader);
    return build(variant, shader != nullptr ? std::string_view(shader->source) : "", bindings);
}

void Programs::set_atlas_banks(int banks, BindingGuard& bindings) {
    if (std::exchange(platform_.atlas_banks, banks) != banks) {
        for (const auto& old : std::exchange(programs_, {})) {
            get(old->variant, bindings);
        }
    }
}

void Programs::restart(const ShaderPlatform& platform) {
    platform_ = platform;
    programs_.clear();
}

void Programs::add_custom_shader(const Variant& first, const CustomShader& shader, BindingGuard& bindings) {
    build(first, shader.source, bindings);
    custom_shaders_.emplace(first.host_shader, shader);
}

const CustomShader* Programs::custom_shader(std::uint32_t serial) const {
    const auto found = custom_shaders_.find(serial);
    return found != custom_shaders_.end() ? &found->second : nullptr;
}

void Programs::remove_custom_shader(std::uint32_t serial) {
    if (custom_shaders_.erase(serial) != 0) {
        std::erase_if(programs_, [&](const auto& program) { return program->variant.host_shader == serial; });
    }
}

} // namespace flipbook::detail
