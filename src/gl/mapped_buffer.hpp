#pragma once

#include "base/memory.hpp"
#include "gl/object.hpp"
#include "gl/stream.hpp"

namespace flipbook::detail {

/// A buffer that the CPU writes through a mapping, with no synchronising but its fence.
class MappedBuffer {
public:
    /// From OpenGL 4.4.
    static constexpr GLbitfield persistent_bit = 0x40, coherent_bit = 0x80;

    /// `way` is not `texture`.
    MappedBuffer(const Device& gl, Streaming way, std::size_t capacity, BindingGuard& bindings);

    /// Memory to write and never to read, aligned to a texel. The GPU must not be using it. Null on failure.
    [[nodiscard]] std::byte* open(std::size_t offset, std::size_t bytes, BindingGuard& bindings);
    /// Ends the `open`, of which the first `bytes` were written.
    void close(std::size_t bytes, BindingGuard& bindings);

    [[nodiscard]] GLuint name() const { return buffer_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] Fence& fence() { return fence_; }

private:
    [[nodiscard]] std::byte* map(std::size_t offset, std::size_t bytes, GLbitfield access) const;

    const Device& gl_;
    Object buffer_;
    Fence fence_;
    std::size_t capacity_;
    bool is_persistent_;
    std::byte* mapped_ = nullptr;
    /// Stands in for a mapping that is not aligned, which only OpenGL 4.2 rules out.
    std::byte* aligned_ = nullptr;
    Scratch<RawTexel> aligned_room_;
};

} // namespace flipbook::detail
