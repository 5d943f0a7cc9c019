#include "gl/instances.hpp"

namespace flipbook::detail {
namespace {

constexpr GLuint attribute_count = 5;

const void* at_offset(std::size_t offset) {
    return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

} // namespace

Instances::Instances(const Device& gl)
    : gl_(gl), vertex_array_(gl, Object::vertex_array), indices_(gl, Object::buffer), buffer_(gl, Object::buffer) {
    // Two indexed triangles, not a strip: llvmpipe finds rectangles only among those.
    constexpr std::array<GLushort, 6> quad{0, 1, 2, 2, 1, 3};
    std::array<GLushort, quad.size() * block> quads{};
    for (std::size_t i = 0; i < quads.size(); ++i) {
        quads[i] = static_cast<GLushort>(i / quad.size() * 4 + quad[i % quad.size()]);
    }
    gl.BindVertexArray(vertex_array_);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof quads, quads.data(), GL_STATIC_DRAW);
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) {
        gl.VertexAttribDivisor(attribute, 1);
    }
}

std::byte* Instances::map(std::size_t bytes) {
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    if (bytes > capacity_) {
        capacity_ = bytes + bytes / 8 + 4096;
        gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, GL_STREAM_DRAW);
    }
    void* room = gl_.MapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                    GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    capacity_ = room != nullptr ? capacity_ : 0;
    return static_cast<std::byte*>(room);
}

void Instances::unmap(std::size_t written_from, std::size_t bytes) {
    gl_.FlushMappedBufferRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(written_from),
                               static_cast<GLsizeiptr>(bytes - written_from));
    gl_.UnmapBuffer(GL_ARRAY_BUFFER);
}

void Instances::draw(const Run& run, Layout layout, bool integer_uv) {
    const auto stride = static_cast<GLsizei>(layout.stride());
    const std::size_t shape = run.first * layout.stride();
    const std::size_t trimmings = shape + sizeof(Shape);
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) {
        (attribute < 2 || layout.has_trimmings() ? gl_.EnableVertexAttribArray
                                                 : gl_.DisableVertexAttribArray)(attribute);
    }
    gl_.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, at_offset(shape));
    if (integer_uv) {
        gl_.VertexAttribIPointer(1, 4, GL_INT, stride, at_offset(shape + offsetof(Shape, uv)));
    } else {
        gl_.VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride, at_offset(shape + offsetof(Shape, uv)));
    }
    gl_.VertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, stride, at_offset(trimmings));
    gl_.VertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                            at_offset(trimmings + offsetof(Trimmings, multiply)));
    gl_.VertexAttribPointer(4, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, at_offset(trimmings + offsetof(Trimmings, add)));
    gl_.DrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr, static_cast<GLsizei>(run.count));
}

void Instances::draw_blocks(const Run& run, const Program& program) {
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) {
        gl_.DisableVertexAttribArray(attribute);
    }
    if (!buffer_texture_) {
        buffer_texture_.emplace(gl_, Object::texture);
    }
    gl_.ActiveTexture(GL_TEXTURE1);
    const GLuint hosts = gl_.binding(GL_TEXTURE_BINDING_BUFFER);
    gl_.BindTexture(GL_TEXTURE_BUFFER, *buffer_texture_);
    gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_);
    gl_.Uniform1i(program.shapes, 1);
    gl_.Uniform2i(program.shape_range, static_cast<GLint>(run.first), static_cast<GLint>(run.first + run.count));
    gl_.DrawElementsInstanced(GL_TRIANGLES, 6 * block, GL_UNSIGNED_SHORT, nullptr,
                              static_cast<GLsizei>((run.count + block - 1) / block));
    gl_.BindTexture(GL_TEXTURE_BUFFER, hosts);
    gl_.ActiveTexture(GL_TEXTURE0);
}

} // namespace flipbook::detail
