#pragma once

#include "gl/device_limits.hpp"
#include "gl/object.hpp"

namespace flipbook::detail {

/// An array in a 2D integer texture, which OpenGL ES and WebGL 2 can read in a vertex shader. Each texel is a word.
class WordTexture {
public:
    /// Holds at least `words`, which must not be over `DeviceLimits::texture_words`. A word has 4, 8 or 16 bytes.
    WordTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t words, BindingGuard& bindings,
                std::size_t bytes_a_word = word_bytes);

    /// `data` holds `count` whole words, or is an offset into the unpack buffer. The texture must be bound, under a
    /// `TransferGuard`.
    void write(std::size_t first, std::size_t count, const void* data) const;
    /// Copies as much as both hold, within the GPU. This texture must be bound.
    void copy_from(const WordTexture& other) const;
    void bind(BindingGuard& bindings) const { bindings.texture(unit_, GL_TEXTURE_2D, texture_); }
    [[nodiscard]] std::size_t capacity() const { return width_ * height_; }

private:
    const Device& gl_;
    Object texture_;
    GLuint unit_;
    std::size_t bytes_a_word_;
    std::size_t width_;
    std::size_t height_;
};

} // namespace flipbook::detail
