#include "gl/mapped_buffer.hpp"

#include <cstring>

namespace flipbook::detail {

MappedBuffer::MappedBuffer(const Device& gl, Streaming way, std::size_t capacity, BindingGuard& bindings)
    : gl_(gl), buffer_(gl, Object::buffer), fence_(gl), capacity_(capacity),
      is_persistent_(way == Streaming::persistent) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | persistent_bit | coherent_bit;
    bindings.array_buffer(buffer_);
    if (is_persistent_) {
        gl.buffer_storage(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, access);
        mapped_ = map(0, capacity, access);
    } else {
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_STREAM_DRAW);
    }
}

std::byte* MappedBuffer::map(std::size_t offset, std::size_t bytes, GLbitfield access) const {
    return static_cast<std::byte*>(
        gl_.MapBufferRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes), access));
}

std::byte* MappedBuffer::open(std::size_t offset, std::size_t bytes, BindingGuard& bindings) {
    if (is_persistent_) {
        return mapped_ != nullptr ? mapped_ + offset : nullptr;
    }
    if (mapped_ != nullptr) {
        // The last writer threw.
        close(0, bindings);
    }
    bindings.array_buffer(buffer_);
    mapped_ =
        map(offset, bytes,
            GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(mapped_) % texel_bytes == 0;
    aligned_ = is_aligned ? mapped_ : reinterpret_cast<std::byte*>(aligned_room_.room_for(texels_for(bytes)));
    return aligned_;
}

void MappedBuffer::close(std::size_t bytes, BindingGuard& bindings) {
    if (is_persistent_) {
        return;
    }
    bindings.array_buffer(buffer_);
    if (bytes > 0) {
        if (aligned_ != mapped_) {
            std::memcpy(mapped_, aligned_, bytes);
        }
        gl_.FlushMappedBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes));
    }
    gl_.UnmapBuffer(GL_ARRAY_BUFFER);
    mapped_ = nullptr;
}

} // namespace flipbook::detail
