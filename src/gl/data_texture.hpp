#pragma once

#include "gl/device_limits.hpp"
#include "gl/object.hpp"

#include <vector>

namespace flipbook::detail {

/// An array in a 2D integer texture, which OpenGL ES and WebGL 2 can read in a vertex shader.
class DataTexture {
public:
    /// A compute shader can write only to one that is `immutable`, on OpenGL ES.
    enum class Storage { ordinary, immutable };

    /// Holds at least `texels`, which must not be over `DeviceLimits::texture_texels`. A texel has 4, 8 or 16 bytes.
    DataTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t texels, BindingGuard& bindings,
                std::size_t bytes_a_texel = texel_bytes, Storage storage = Storage::ordinary);
    /// The same, or nothing if the driver refuses it. It takes the context's error flags.
    static std::optional<DataTexture> try_to_make(const Device& gl, const DeviceLimits& limits, GLuint unit,
                                                  std::size_t texels, BindingGuard& bindings, std::size_t bytes_a_texel,
                                                  Storage storage = Storage::ordinary);

    /// `data` holds `count` whole texels, or is an offset into the unpack buffer. The texture must be bound, under a
    /// `TransferGuard`.
    void write(std::size_t first, std::size_t count, const void* data) const;
    /// The same from a buffer.
    void write_from(GLuint buffer, std::size_t offset, std::size_t first, std::size_t count) const;
    /// Copies as much as both hold, within the GPU. This texture must be bound.
    void copy_from(const DataTexture& other) const { copy_from(other, 0, std::min(capacity(), other.capacity()), 0); }
    /// The same for the lines that hold `count` texels. Both places must be where a line starts.
    void copy_from(const DataTexture& other, std::size_t from, std::size_t count, std::size_t to) const;
    /// Waits for the GPU. Each texel comes as four words, whatever its own size.
    [[nodiscard]] std::vector<std::array<std::uint32_t, 4>> read(std::size_t first, std::size_t count) const;

    void bind(BindingGuard& bindings) const { bindings.texture(unit_, GL_TEXTURE_2D, texture_); }
    [[nodiscard]] GLuint name() const { return texture_; }
    [[nodiscard]] Size size() const { return {static_cast<int>(width_), static_cast<int>(height_)}; }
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
