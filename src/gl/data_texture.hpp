#pragma once

#include "gl/device_limits.hpp"
#include "gl/object.hpp"

namespace flipbook::detail {

/// An array in a 2D integer texture, which OpenGL ES and WebGL 2 can read in a vertex shader.
class DataTexture {
public:
    /// Holds at least `texels`, which must not be over `DeviceLimits::texture_texels`. A texel has 4, 8 or 16 bytes.
    DataTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t texels, BindingGuard& bindings,
                std::size_t bytes_a_texel = texel_bytes);

    /// `data` holds `count` whole texels, or is an offset into the unpack buffer. The texture must be bound, under a
    /// `TransferGuard`.
    void write(std::size_t first, std::size_t count, const void* data) const;
    /// Copies as much as both hold, within the GPU. This texture must be bound.
    void copy_from(const DataTexture& other) const;
    void bind(BindingGuard& bindings) const { bindings.texture(unit_, GL_TEXTURE_2D, texture_); }
    [[nodiscard]] std::size_t capacity() const { return width_ * height_; }

private:
    const Device& gl_;
    Object texture_;
    GLuint unit_;
    std::size_t bytes_a_texel_;
    std::size_t width_;
    std::size_t height_;
};

} // namespace flipbook::detail
