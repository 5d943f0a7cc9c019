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

Program& Programs::build(const Variant& variant, std::string_view host_source, BindingGuard& bindings) {
    const ProgramSource source = source_of(variant, platform_, host_source);
    auto program =
        std::make_unique<Program>(gl_, variant, link_program(gl_, source.vertex, source.fragment, host_source));
    bindings.program(program->object);
    const auto assign = [&](const char* sampler, GLuint first_unit, int count = 1) {
        std::array<GLint, most_atlas_banks> units{};
        std::iota(units.begin(), units.end(), static_cast<GLint>(first_unit));
        gl_.Uniform1iv(gl_.GetUniformLocation(program->object, sampler), count, units.data());
    };
    assign("frame_table", frame_table_unit);
    assign("stream", stream_unit);
    assign("draw_list", stream_unit);
    assign("atlas", first_atlas_unit, std::max(platform_.atlas_banks, 1));
    assign("crowd_sprites", crowd_sprites_unit);
    assign("crowd_styles", crowd_styles_unit);
    assign("crowd_positions", crowd_positions_unit);
    assign("crowd_tracks", crowd_tracks_unit);
    assign("crowd_steps", crowd_steps_unit);
    assign("crowd_columns", crowd_columns_unit);
    assign("flipbook_palettes", palette_unit);
    assign("flipbook_textures", first_host_unit, host_units);
    return *programs_.emplace_back(std::move(program));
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
