#include "render/quad_drawer.hpp"

#include "gl/pipeline_guard.hpp"

namespace flipbook::detail {
namespace {

void set_depth_uniforms(const DrawJob& job, Program& program) {
    if (job.space != nullptr) {
        program.sprite_x_axis.set(job.space->sprite_axes[0]);
        program.sprite_y_axis.set(job.space->sprite_axes[1]);
    }
    if (program.plane_normal.is_used()) {
        const DepthPlanes planes = job.view.flat
                                       ? DepthPlanes{}
                                       : depth_planes_of(job.view.to_clip, job.space != nullptr ? *job.space : Space{});
        program.plane_normal.set(planes.normal);
        program.plane_at_origin.set(planes.at_origin);
        program.plane_a_unit.set(planes.a_unit);
    }
    if (job.cuts_out()) {
        // Interpolation may leave an opaque pixel a little short of 1.
        constexpr float slack = 1.0F / 1024;
        program.cutout.set(std::max(job.options.cutout - slack, slack));
    }
    if (job.orders_by_depth()) {
        const View& view = job.view;
        const float half_height = (view.world_max.y - view.world_min.y) / 2;
        program.view_middle_y.set(view.world_min.y + half_height - view.origin.y);
        program.nearness_a_unit.set(job.sort_axis()[1] / half_height);
    }
}

void set_node_and_light_uniforms(const DrawJob& job, Program& program) {
    program.filter_of_draw.set(static_cast<int>(job.default_filter));
    if (job.has_nodes()) {
        program.first_node.set(job.nodes.first_texel);
        program.has_hard_clips.set(job.options.snap);
    }
    if (const std::optional<Lighting>& lighting = job.options.lighting) {
        program.lit_layers.set({lighting->lowest_layer, lighting->highest_layer});
        program.light_map_extent.set(job.light_map_extent);
    }
}

} // namespace

void QuadDrawer::restart(BindingGuard& bindings) {
    constexpr std::array<GLushort, 6> quad{0, 1, 2, 2, 1, 3};
    std::array<GLushort, quad.size() * most_quads_an_instance> indices{};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = static_cast<GLushort>(i / quad.size() * 4 + quad[i % quad.size()]);
    }
    std::vector<Vec2> corners;
    for (int i = 0; i < most_quads_an_instance; ++i) {
        corners.insert(corners.end(), {{0, 0}, {1, 0}, {0, 1}, {1, 1}});
    }
    geometry_ =
        std::make_unique<Geometry>(Geometry{{gl_, Object::vertex_array}, {gl_, Object::buffer}, {gl_, Object::buffer}});
    bindings.vertex_array(geometry_->vertex_array);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry_->indices);
    gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices.data(), GL_STATIC_DRAW);
    bindings.array_buffer(geometry_->corners);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size() * sizeof(Vec2)), corners.data(),
                   GL_STATIC_DRAW);
    gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl_.EnableVertexAttribArray(0);
}

void QuadDrawer::set_view_uniforms(const DrawJob& job, Program& program) const {
    const View& view = job.view;
    const Size page = textures_.page_size();
    program.view_to_clip.set({view.to_clip.values});
    program.view_axes.set({{view.x_axis, view.y_axis}});
    program.view_origin.set(view.origin);
    program.view_fraction.set(view.fraction);
    program.view_whole.set(view.whole);
    program.viewport_size.set({job.target.viewport.width, job.target.viewport.height});
    program.view_is_flat.set(view.flat);
    program.view_is_upright.set(view.upright);
    program.snaps_whole_scales.set(job.snaps_whole_scales());
    program.snaps_positions.set(job.options.snap);
    program.texel_size.set({1 / static_cast<float>(page.width), 1 / static_cast<float>(page.height)});
}

void QuadDrawer::give_host_its_inputs(const DrawJob& job, Program& program, BindingGuard& bindings) const {
    program.margin.set(job.margin);
    if (program.parameters.is_used()) {
        std::array<float, shader_parameter_count> values{};
        std::copy(job.options.parameters.begin(), job.options.parameters.end(), values.begin());
        program.parameters.set(values);
    }
    const std::span<const std::uint32_t> given = job.options.textures;
    for (GLuint i = 0; program.reads_host_textures && i < host_units; ++i) {
        bindings.texture(first_host_unit + i, GL_TEXTURE_2D, i < given.size() ? given[i] : 0);
    }
}

Program& QuadDrawer::use(const DrawJob& job, const ShaderFiles& files, const SpriteFeatures& features,
                         BindingGuard& bindings) {
    if (features.sheets.has_target() || job.nodes.masks.has_target()) {
        copy_targets_(job.default_filter, bindings);
    }
    Program& program = programs_.get(variant_for(job, files, features, gl_.dual_source), bindings);
    bindings.program(program.object);
    set_view_uniforms(job, program);
    set_depth_uniforms(job, program);
    set_node_and_light_uniforms(job, program);
    give_host_its_inputs(job, program, bindings);
    if (program.variant.columns[column_index<PaletteColumn>()]) {
        palettes_.bind(bindings);
        program.palette_rows.set(static_cast<int>(palettes_.row_count()));
    }
    // A mask has its own filter.
    textures_.bind(job.nodes.has_cover || job.options.filter != Filter::nearest, bindings);
    return program;
}

void QuadDrawer::set_blend_function(Blend blend) const {
    if (blend == Blend::multiply) {
        gl_.set_blend_factors(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        const GLenum behind = blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA;
        gl_.set_blend_factors(GL_ONE, behind, GL_ONE, behind);
    }
}

void QuadDrawer::draw_range(Program& program, TableRange quads, int an_instance) const {
    const GLsizei count = std::max(static_cast<GLsizei>(quads.count), 1);
    // With no quads, the one that is drawn starts past the last, and so is spare.
    program.first_quad.set(quads.count > 0 ? static_cast<int>(quads.first) : 1);
    program.last_quad.set(static_cast<int>(quads.first) + count - 1);
    program.quads_an_instance.set(an_instance);
    gl_.DrawElementsInstanced(GL_TRIANGLES, 6 * std::min(an_instance, count), GL_UNSIGNED_SHORT, nullptr,
                              (count + an_instance - 1) / an_instance);
}

int QuadDrawer::draw(const DrawJob& job, Program& program, const Quads& quads, BindingGuard& bindings) {
    for (std::size_t index = 0; index < column_count; ++index) {
        program.first_column_texels[index].set(texel_or_none(quads.columns[index]));
    }
    const PipelineGuard pipeline(gl_, bindings.restores(), job.options.depth);
    const DrawBufferGuard draw_buffers(gl_, bindings.restores() || !job.options.target);
    bind_quads(bindings);
    if (program.variant.dual_source_blend) {
        gl_.set_blend_factors(GL_ONE, GL_ONE_MINUS_SRC1_COLOR, GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
    }
    if (quads.is_indirect) {
        program.first_quad.set(0);
        program.last_quad.set(std::numeric_limits<int>::max());
        program.quads_an_instance.set(quads.an_instance);
        gl_.draw_elements_indirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, nullptr);
    } else if (quads.runs.empty()) {
        draw_range(program, {0, static_cast<std::uint32_t>(quads.count)}, quads.an_instance);
    }
    for (const BlendRun& run : quads.runs) {
        set_blend_function(run.blend);
        draw_range(program, run.quads, quads.an_instance);
    }
    if (program.variant.dual_source_blend || !quads.runs.empty()) {
        // A host that does not restore would inherit a factor which its own shaders do not give.
        set_blend_function(Blend::normal);
    }
    return std::max(static_cast<int>(quads.runs.size()), 1);
}

} // namespace flipbook::detail
