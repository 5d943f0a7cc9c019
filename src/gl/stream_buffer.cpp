#include "gl/stream_buffer.hpp"

#include "batch/scratch.hpp"
#include "gl/transfer_guard.hpp"
#include "gl/word_texture.hpp"

#include <cstring>
#include <optional>

namespace flipbook::detail {
namespace {

// From OpenGL 4.4.
constexpr GLbitfield map_persistent_bit = 0x40;
constexpr GLbitfield map_coherent_bit = 0x80;

/// Our own memory, for the ways that copy.
class Staging {
public:
    std::byte* open(std::size_t size) {
        start_ = reinterpret_cast<std::byte*>(room_.room_for(size / sizeof(Unit) + 1));
        return start_;
    }
    [[nodiscard]] const std::byte* at(std::size_t offset) const { return start_ + offset; }

private:
    struct alignas(StreamBuffer::alignment) Unit {
        std::array<std::byte, StreamBuffer::alignment> bytes;
    };
    Scratch<Unit> room_;
    std::byte* start_ = nullptr;
};

class BufferObject : public StreamBuffer {
public:
    void bind_as_texture(BindingGuard& bindings) override {
        const bool is_new = !texture_;
        bindings.texture(stream_unit, GL_TEXTURE_BUFFER, texture_ ? *texture_ : texture_.emplace(gl_, Object::texture));
        if (is_new) {
            gl_.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_);
        }
    }
    [[nodiscard]] GLuint buffer() const override { return buffer_; }

protected:
    BufferObject(const Device& gl, BindingGuard& bindings) : gl_(gl), buffer_(gl, Object::buffer) {
        bindings.array_buffer(buffer_);
    }
    [[nodiscard]] std::byte* map(ByteRange range, GLbitfield access) const {
        return static_cast<std::byte*>(gl_.MapBufferRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(range.offset),
                                                          static_cast<GLsizeiptr>(range.size), access));
    }

    const Device& gl_;

private:
    Object buffer_;
    std::optional<Object> texture_;
};

class PersistentBuffer final : public BufferObject {
public:
    PersistentBuffer(const Device& gl, std::size_t capacity, BindingGuard& bindings) : BufferObject(gl, bindings) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | map_persistent_bit | map_coherent_bit;
        gl.buffer_storage(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, access);
        start_ = map({0, capacity}, access);
    }
    std::byte* open(ByteRange range, BindingGuard& /*bindings*/) override {
        return start_ != nullptr ? start_ + range.offset : nullptr;
    }
    void close(std::initializer_list<ByteRange> /*written*/, BindingGuard& /*bindings*/) override {}

private:
    std::byte* start_ = nullptr;
};

class MappedRangeBuffer final : public BufferObject {
public:
    MappedRangeBuffer(const Device& gl, std::size_t capacity, BindingGuard& bindings) : BufferObject(gl, bindings) {
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_STREAM_DRAW);
    }
    std::byte* open(ByteRange range, BindingGuard& bindings) override {
        bindings.array_buffer(buffer());
        mapped_ = map(range, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT |
                                 GL_MAP_FLUSH_EXPLICIT_BIT);
        return is_aligned() ? mapped_ : staging_.open(range.size);
    }
    void close(std::initializer_list<ByteRange> written, BindingGuard& /*bindings*/) override {
        for (const ByteRange range : written) {
            if (!is_aligned()) {
                std::memcpy(mapped_ + range.offset, staging_.at(range.offset), range.size);
            }
            if (range.size > 0) {
                gl_.FlushMappedBufferRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(range.offset),
                                           static_cast<GLsizeiptr>(range.size));
            }
        }
        gl_.UnmapBuffer(GL_ARRAY_BUFFER);
    }

private:
    /// Only OpenGL 4.2 promises that it is.
    [[nodiscard]] bool is_aligned() const { return reinterpret_cast<std::uintptr_t>(mapped_) % alignment == 0; }

    std::byte* mapped_ = nullptr;
    Staging staging_;
};

class SubDataBuffer final : public BufferObject {
public:
    SubDataBuffer(const Device& gl, std::size_t capacity, BindingGuard& bindings) : BufferObject(gl, bindings) {
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_DYNAMIC_DRAW);
    }
    std::byte* open(ByteRange range, BindingGuard& /*bindings*/) override {
        opened_at_ = range.offset;
        return staging_.open(range.size);
    }
    void close(std::initializer_list<ByteRange> written, BindingGuard& bindings) override {
        bindings.array_buffer(buffer());
        for (const ByteRange range : written) {
            gl_.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(opened_at_ + range.offset),
                              static_cast<GLsizeiptr>(range.size), staging_.at(range.offset));
        }
    }

private:
    std::size_t opened_at_ = 0;
    Staging staging_;
};

class TextureBuffer final : public StreamBuffer {
public:
    TextureBuffer(const Device& gl, const DeviceLimits& limits, std::size_t capacity, BindingGuard& bindings)
        : gl_(gl), texture_(gl, limits, stream_unit, words_for(capacity), bindings) {}
    std::byte* open(ByteRange range, BindingGuard& /*bindings*/) override {
        opened_at_ = range.offset;
        return staging_.open(range.size);
    }
    void close(std::initializer_list<ByteRange> written, BindingGuard& bindings) override {
        const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
        texture_.bind(bindings);
        for (const ByteRange range : written) {
            texture_.write((opened_at_ + range.offset) / word_bytes, range.size / word_bytes,
                           staging_.at(range.offset));
        }
    }
    void bind_as_texture(BindingGuard& bindings) override { texture_.bind(bindings); }
    [[nodiscard]] GLuint buffer() const override { return 0; }

private:
    const Device& gl_;
    WordTexture texture_;
    std::size_t opened_at_ = 0;
    Staging staging_;
};

} // namespace

Streaming best_streaming(const Device& gl) {
    return gl.has(Quirk::cannot_map_buffers) ? Streaming::sub_data
           : gl.buffer_storage != nullptr    ? Streaming::persistent
                                             : Streaming::mapped_range;
}

std::unique_ptr<StreamBuffer> StreamBuffer::make(const Device& gl, const DeviceLimits& limits, Streaming way,
                                                 std::size_t capacity, BindingGuard& bindings) {
    switch (way) {
    case Streaming::persistent:
        return std::make_unique<PersistentBuffer>(gl, capacity, bindings);
    case Streaming::mapped_range:
        return std::make_unique<MappedRangeBuffer>(gl, capacity, bindings);
    case Streaming::sub_data:
        return std::make_unique<SubDataBuffer>(gl, capacity, bindings);
    default:
        return std::make_unique<TextureBuffer>(gl, limits, capacity, bindings);
    }
}

} // namespace flipbook::detail
