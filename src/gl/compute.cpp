#include "gl/compute.hpp"

#include "base/message.hpp"

#include <algorithm>

namespace flipbook::detail {

void ComputeGuard::storage(GLuint binding, GLuint buffer) {
    // An indexed binding sets the general one too.
    if (!general_storage_) {
        general_storage_ = restores_ ? gl_.binding(gl43::storage_buffer_binding) : 0;
    }
    if (std::optional<SavedStorage>& saved = storage_.at(binding); !saved) {
        saved = SavedStorage{};
        if (restores_) {
            gl_.GetIntegeri_v(gl43::storage_buffer_binding, binding, &saved->buffer);
        }
        if (saved->buffer != 0) {
            gl_.GetInteger64i_v(gl43::storage_buffer_start, binding, &saved->start);
            gl_.GetInteger64i_v(gl43::storage_buffer_size, binding, &saved->size);
        }
    }
    gl_.BindBufferBase(gl43::storage_buffer, binding, buffer);
}

void ComputeGuard::image(GLuint texture) {
    if (!image_) {
        image_ = {0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI};
        for (std::size_t i = 0; restores_ && i < image_->size(); ++i) {
            gl_.GetIntegeri_v(gl43::image_binding[i], 0, &(*image_)[i]);
        }
    }
    gl_.bind_image_texture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32UI);
}

void ComputeGuard::indirect_buffer(GLuint buffer) {
    if (!indirect_) {
        indirect_ = restores_ ? gl_.binding(gl43::indirect_buffer_binding) : 0;
    }
    gl_.BindBuffer(gl43::indirect_buffer, buffer);
}

ComputeGuard::~ComputeGuard() {
    for (GLuint binding = 0; binding < storage_bindings; ++binding) {
        // A whole buffer has a size of 0.
        if (const std::optional<SavedStorage>& saved = storage_[binding]; saved && saved->size > 0) {
            gl_.BindBufferRange(gl43::storage_buffer, binding, static_cast<GLuint>(saved->buffer),
                                static_cast<GLintptr>(saved->start), static_cast<GLsizeiptr>(saved->size));
        } else if (saved) {
            gl_.BindBufferBase(gl43::storage_buffer, binding, static_cast<GLuint>(saved->buffer));
        }
    }
    if (general_storage_) {
        gl_.BindBuffer(gl43::storage_buffer, *general_storage_);
    }
    if (image_) {
        const auto [texture, level, layered, layer, access, format] = *image_;
        gl_.bind_image_texture(0, static_cast<GLuint>(texture), level, layered != 0 ? GL_TRUE : GL_FALSE, layer,
                               static_cast<GLenum>(access), static_cast<GLenum>(format));
    }
    if (indirect_) {
        gl_.BindBuffer(gl43::indirect_buffer, *indirect_);
    }
}

Object make_storage(const Device& gl, std::size_t bytes, const void* data, BindingGuard& bindings) {
    GLint64 most_bytes = 0;
    gl.GetInteger64v(gl43::max_storage_block_size, &most_bytes);
    if (static_cast<GLint64>(bytes) > most_bytes) {
        fail(ErrorCode::over_limit, "this device's compute shaders reach ", most_bytes, " bytes of a buffer, not ",
             bytes);
    }
    AllocationWatch watch(gl);
    Object buffer(gl, Object::buffer);
    bindings.array_buffer(buffer);
    // A driver may put a dynamic buffer in the CPU's memory.
    gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_STATIC_COPY);
    if (watch.was_refused()) {
        fail(ErrorCode::over_limit, "the driver has no memory for a buffer of ", bytes, " bytes");
    }
    return buffer;
}

void dispatch_for(const Device& gl, std::size_t items) {
    const std::size_t groups =
        std::clamp<std::size_t>((items + workgroup_size - 1) / workgroup_size, 1, most_workgroups);
    gl.memory_barrier(gl43::storage_barrier);
    gl.dispatch_compute(static_cast<GLuint>(groups), 1, 1);
}

} // namespace flipbook::detail
