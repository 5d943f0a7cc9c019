#include "gl/quad_drawer.hpp"

#include "gl/draw_buffer_guard.hpp"
#include "gl/pipeline_guard.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

constexpr GLuint side_attribute = 2;

/// The word that the shader finds a column at, or -1 if there is none.
GLint word_at(const Records& records, std::optional<std::size_t> offset) {
    const std::size_t start = records.ring != nullptr ? records.ring->offset() : 0;
    return offset ? static_cast<GLint>((start + *offset) / word_bytes) : -1;
}

} // namespace

Variant variant_for(const DrawJob& job, const ShaderFiles& files, RecordSource source, std::uint8_t features,
                    bool rich) {
    return {.files = &files,
            .source = source,
            .clamped = job.clamps_to_frame(),
            .srgb_target = job.target.srgb,
            .filter = job.clamps_to_frame() || rich ? job.options.filter : Filter::nearest,
            .third_axis = job.space != nullptr,
            .depth = job.options.depth,
            .features = features,
            .custom_shader = Access::serial(job.options.shader),
            .rich = rich};
}

QuadDrawer::QuadDrawer(const Device& gl, SheetTextures& textures, PaletteTable& palettes, Programs& programs,
                       BindingGuard& bindings)
    : gl_(gl), textures_(textures), palettes_(palettes), programs_(programs), indices_(gl, Object::buffer),
      with_attributes_(gl, Object::vertex_array), without_attributes_(gl, Object::vertex_array) {
    fill_objects(bindings);
}

void QuadDrawer::restart(BindingGuard& bindings) {
    indices_ = Object(gl_, Object::buffer);
    with_attributes_ = Object(gl_, Object::vertex_array);
    without_attributes_ = Object(gl_, Object::vertex_array);
    fill_objects(bindings);
}

void QuadDrawer::fill_objects(BindingGuard& bindings) const {
    constexpr std::array<GLushort, 6> quad{0, 1, 2, 2, 1, 3};
    std::array<GLushort, quad.size() * most_quads_an_instance> quads{};
    for (std::size_t i = 0; i < quads.size(); ++i) {
        quads[i] = static_cast<GLushort>(i / quad.size() * 4 + quad[i % quad.size()]);
    }
    bindings.vertex_array(without_attributes_);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof quads, quads.data(), GL_STATIC_DRAW);
    bindings.vertex_array(with_attributes_);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    for (GLuint attribute = 0; attribute <= side_attribute; ++attribute) {
        gl_.EnableVertexAttribArray(attribute);
        gl_.VertexAttribDivisor(attribute, 1);
    }
}

void QuadDrawer::set_uniforms(const DrawJob& job, Program& program) const {
    const View& view = job.view;
    const auto four = [](Vec2 a, Vec2 b) { return std::array{a.x, a.y, b.x, b.y}; };
    const ViewUniforms wanted{
        view.to_clip.values,
        four(view.x_axis, view.y_axis),
        four(view.fraction, view.whole),
        four(view.origin, {job.target.viewport.width, job.target.viewport.height}),
        {view.flat ? 1 : 0, view.upright ? 1 : 0, job.snaps_whole_scales() ? 1 : 0, job.target.multisampled ? 1 : 0},
        job.options.snap,
        job.filter_reach(),
        textures_.page_size()};
    if (program.view != wanted) {
        program.view = wanted;
        gl_.UniformMatrix4fv(program.to_clip, 1, GL_FALSE, wanted.to_clip.data());
        gl_.Uniform4fv(program.view_axes, 1, wanted.axes.data());
        gl_.Uniform4fv(program.view_shift, 1, wanted.shift.data());
        gl_.Uniform4fv(program.view_origin, 1, wanted.origin.data());
        gl_.Uniform4i(program.view_flags, wanted.flags[0], wanted.flags[1], wanted.flags[2], wanted.flags[3]);
        gl_.Uniform1i(program.snaps_positions, wanted.snaps_positions ? 1 : 0);
        gl_.Uniform1f(program.filter_reach, wanted.filter_reach);
        gl_.Uniform2f(program.texel_size, 1 / static_cast<float>(wanted.page.width),
                      1 / static_cast<float>(wanted.page.height));
    }
    if (program.parameters >= 0) {
        std::array<float, shader_parameter_count> values{};
        std::copy(job.options.parameters.begin(), job.options.parameters.end(), values.begin());
        gl_.Uniform4fv(program.parameters, shader_parameter_count / 4, values.data());
    }
    if (program.margin >= 0) {
        gl_.Uniform1f(program.margin, job.margin);
    }
}

void QuadDrawer::set_depth_uniforms(const DrawJob& job, const Program& program) const {
    if (job.space != nullptr) {
        gl_.Uniform3fv(program.sprite_axes, 2, job.space->sprite_axes[0].data());
    }
    if (job.cuts_out()) {
        // Interpolation may leave an opaque pixel a little short of 1.
        constexpr float slack = 1.0F / 1024;
        gl_.Uniform1f(program.cutout, std::max(job.options.cutout - slack, slack));
    }
    if (job.orders_by_depth()) {
        const View& view = job.view;
        const float half_height = (view.world_max.y - view.world_min.y) / 2;
        gl_.Uniform2f(program.depth_order, view.world_min.y + half_height - view.origin.y,
                      job.sort_axis()[1] / half_height);
    }
}

void QuadDrawer::point_attributes(const Records& records, BindingGuard& bindings) const {
    const std::size_t start = records.ring->offset();
    bindings.array_buffer(records.ring->buffer().buffer());
    gl_.VertexAttribIPointer(0, 4, GL_UNSIGNED_INT, record_bytes, at_offset(start + records.offset));
    gl_.VertexAttribIPointer(1, 4, GL_UNSIGNED_INT, record_bytes, at_offset(start + records.offset + word_bytes));
    gl_.VertexAttribIPointer(side_attribute, 2, GL_UNSIGNED_INT, 0,
                             at_offset(start + records.side_column.value_or(records.offset)));
}

void QuadDrawer::bind_host_textures(const DrawJob& job, BindingGuard& bindings) const {
    const std::span<const std::uint32_t> given = job.options.textures;
    for (GLuint i = 0; i < host_units; ++i) {
        bindings.texture(first_host_unit + i, GL_TEXTURE_2D, i < given.size() ? given[i] : 0);
    }
}

void QuadDrawer::set_blend_function(Blend blend) const {
    if (blend == Blend::multiply) {
        gl_.BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        gl_.BlendFunc(GL_ONE, blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    }
}

void QuadDrawer::draw_quads(const Program& program, const Records& records, TableRange places) const {
    const GLsizei count = std::max(static_cast<GLsizei>(places.count), 1);
    const GLsizei quads = std::min(records.quads_an_instance, count);
    gl_.Uniform4i(program.stream, word_at(records, records.offset), static_cast<GLint>(places.first + places.count),
                  word_at(records, records.side_column), quads);
    if (records.is_rich()) {
        gl_.Uniform4i(program.rich, word_at(records, records.extras), static_cast<GLint>(palettes_.row_count()),
                      static_cast<GLint>(places.first), 0);
    }
    gl_.DrawElementsInstanced(GL_TRIANGLES, 6 * quads, GL_UNSIGNED_SHORT, nullptr, (count + quads - 1) / quads);
}

void QuadDrawer::draw(const DrawJob& job, const ShaderFiles& files, std::uint8_t features, const Records& records,
                      BindingGuard& bindings) {
    Program& program = programs_.get(variant_for(job, files, records.source, features, records.is_rich()), bindings);
    if (records.is_rich()) {
        palettes_.bind(bindings);
    }
    const PipelineGuard pipeline(gl_, bindings.restores(), job.options.depth);
    const DrawBufferGuard draw_buffers(gl_, bindings.restores() || !job.options.target);
    bindings.program(program.object);
    set_uniforms(job, program);
    set_depth_uniforms(job, program);
    if (program.third_column >= 0) {
        gl_.Uniform1i(program.third_column, word_at(records, records.third_column));
    }
    if (program.constants >= 0) {
        gl_.Uniform4uiv(program.constants, 1, records.constants.data());
    }
    if (program.host_textures >= 0) {
        bind_host_textures(job, bindings);
    }
    textures_.bind(job.options.filter != Filter::nearest, bindings);
    if (records.source == RecordSource::attributes) {
        bindings.vertex_array(with_attributes_);
        point_attributes(records, bindings);
    } else {
        bindings.vertex_array(without_attributes_);
        if (records.ring != nullptr) {
            records.ring->buffer().bind_as_texture(bindings);
        }
    }
    for (const BlendRun& run : records.runs) {
        set_blend_function(run.blend);
        draw_quads(program, records, run.places);
    }
    if (records.runs.empty()) {
        if (records.by_channel && gl_.dual_source) {
            gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
        }
        draw_quads(program, records, {0, static_cast<std::uint32_t>(records.count)});
    }
    if (records.by_channel) {
        // A host that does not restore would inherit a factor which its own shaders do not give.
        set_blend_function(Blend::normal);
    }
}

void QuadDrawer::draw_nothing(const DrawJob& job, const ShaderFiles& files, std::uint8_t features, Records records,
                              BindingGuard& bindings) {
    StreamRing& ring = *records.ring;
    // Enough for an instance or for its extras.
    constexpr std::size_t bytes = 2 * record_bytes;
    ring.reserve(bytes, bindings);
    std::memset(ring.open({0, bytes}, bindings), 0, bytes);
    ring.close({{0, bytes}}, bindings);
    records.count = 1;
    records.side_column = 0;
    draw(job, files, features, records, bindings);
    ring.finish();
}

} // namespace flipbook::detail
