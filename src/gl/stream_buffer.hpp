#pragma once

#include "gl/device_limits.hpp"

#include <initializer_list>
#include <memory>

namespace flipbook::detail {

/// The ways in which drivers take a fresh array each frame well.
enum class Streaming {
    /// A buffer that stays mapped. It needs buffer storage.
    persistent,
    /// A range of a buffer, mapped without synchronising.
    mapped_range,
    /// glBufferSubData, for WebGL.
    sub_data,
    /// A 2D texture, for a shader that must pull records where there are no buffer textures.
    texture,
};

Streaming best_streaming(const Device& gl);

struct ByteRange {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// Memory that the processor writes and a vertex shader reads.
class StreamBuffer {
public:
    /// Offsets, and the memory that `open` returns, are multiples of this.
    static constexpr std::size_t alignment = word_bytes;

    static std::unique_ptr<StreamBuffer> make(const Device& gl, const DeviceLimits& limits, Streaming way,
                                              std::size_t capacity, BindingGuard& bindings);
    virtual ~StreamBuffer() = default;

    /// Memory to write, and never to read, that stands for a range which the GPU is not using. Null on failure.
    [[nodiscard]] virtual std::byte* open(ByteRange range, BindingGuard& bindings) = 0;
    /// Ends the `open`. The ranges count from its start, and begin and end on whole words.
    virtual void close(std::initializer_list<ByteRange> written, BindingGuard& bindings) = 0;

    /// Binds it on `stream_unit`, for a shader to pull from.
    virtual void bind_as_texture(BindingGuard& bindings) = 0;
    /// For vertex attributes; 0 if it is no buffer.
    [[nodiscard]] virtual GLuint buffer() const = 0;
};

} // namespace flipbook::detail
