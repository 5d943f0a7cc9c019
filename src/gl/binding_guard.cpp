#include "gl/binding_guard.hpp"

#include <algorithm>

namespace flipbook::detail {
namespace {

GLenum binding_name(GLenum target) {
    return target == GL_TEXTURE_2D         ? GL_TEXTURE_BINDING_2D
           : target == GL_TEXTURE_2D_ARRAY ? GL_TEXTURE_BINDING_2D_ARRAY
                                           : GL_TEXTURE_BINDING_BUFFER;
}

} // namespace

void BindingGuard::note(std::optional<GLuint>& saved, GLenum name, GLuint otherwise) const {
    if (!saved) {
        saved = restores_ ? gl_.binding(name) : otherwise;
    }
}

void BindingGuard::texture(GLuint unit, GLenum target, GLuint name) {
    note(active_unit_, GL_ACTIVE_TEXTURE, GL_TEXTURE0);
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    // Sampler objects do not apply to buffer textures.
    const bool sampled = target != GL_TEXTURE_BUFFER;
    const auto is_this = [&](const SavedTexture& saved) { return saved.unit == unit && saved.target == target; };
    GLuint sampler = 0;
    // A draw may delete these textures. Left bound, a later draw would take one for the host's and bind it again.
    const bool unbinds = (unit == stream_unit && sampled) || unit >= crowd_sprites_unit;
    if ((restores_ || unbinds) && std::none_of(textures_.data(), textures_.data() + texture_count_, is_this)) {
        sampler = restores_ && sampled ? gl_.binding(GL_SAMPLER_BINDING) : 0;
        textures_.at(texture_count_++) = {unit, target, restores_ ? gl_.binding(binding_name(target)) : 0, sampler};
    }
    if (sampler != 0 || (sampled && !restores_)) {
        gl_.BindSampler(unit, 0);
    }
    gl_.BindTexture(target, name);
}

void BindingGuard::program(GLuint name) {
    if (restores_) {
        note(program_, GL_CURRENT_PROGRAM);
    }
    gl_.UseProgram(name);
}

void BindingGuard::vertex_array(GLuint name) {
    note(vertex_array_, GL_VERTEX_ARRAY_BINDING);
    gl_.BindVertexArray(name);
}

void BindingGuard::array_buffer(GLuint name) {
    note(array_buffer_, GL_ARRAY_BUFFER_BINDING);
    gl_.BindBuffer(GL_ARRAY_BUFFER, name);
}

void BindingGuard::copy_read_buffer(GLuint name) {
    // The target and the query of its binding have one number.
    note(copy_read_buffer_, GL_COPY_READ_BUFFER);
    gl_.BindBuffer(GL_COPY_READ_BUFFER, name);
}

BindingGuard::~BindingGuard() {
    for (const SavedTexture& saved : std::span(textures_.data(), texture_count_)) {
        gl_.ActiveTexture(GL_TEXTURE0 + saved.unit);
        gl_.BindTexture(saved.target, saved.texture);
        if (saved.sampler != 0) {
            gl_.BindSampler(saved.unit, saved.sampler);
        }
    }
    if (active_unit_) {
        gl_.ActiveTexture(*active_unit_);
    }
    if (program_) {
        // A program that the host deleted while it was in use is gone by now. Emscripten gives 0 for such a one,
        // which spares a browser this query: it would wait for the GPU process.
        const bool is_gone = *program_ != 0 && !gl_.in_browser && gl_.IsProgram(*program_) == GL_FALSE;
        gl_.UseProgram(is_gone ? 0 : *program_);
    }
    if (vertex_array_) {
        gl_.BindVertexArray(*vertex_array_);
    }
    if (copy_read_buffer_) {
        gl_.BindBuffer(GL_COPY_READ_BUFFER, *copy_read_buffer_);
    }
    if (array_buffer_) {
        gl_.BindBuffer(GL_ARRAY_BUFFER, *array_buffer_);
    }
}

} // namespace flipbook::detail
