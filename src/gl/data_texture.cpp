#include "gl/data_texture.hpp"

#include "gl/offscreen.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

struct IntegerFormat {
    GLint stored;
    GLenum given;
};

IntegerFormat format_for(std::size_t bytes_a_texel) {
    return bytes_a_texel == 4   ? IntegerFormat{GL_R32UI, GL_RED_INTEGER}
           : bytes_a_texel == 8 ? IntegerFormat{GL_RG32UI, GL_RG_INTEGER}
                                : IntegerFormat{GL_RGBA32UI, GL_RGBA_INTEGER};
}

} // namespace

DataTexture::DataTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t texels,
                         BindingGuard& bindings, std::size_t bytes_a_texel)
    : gl_(gl), texture_(gl, Object::texture), unit_(unit), bytes_a_texel_(bytes_a_texel),
      width_(std::size_t{1} << limits.row_bits), height_((texels + width_ - 1) / width_) {
    const TransferGuard transfer(gl, TransferGuard::to_gl, bindings.restores());
    bind(bindings);
    // With any other filter an integer texture reads as zero.
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format_for(bytes_a_texel).stored, static_cast<GLsizei>(width_),
                  static_cast<GLsizei>(height_), 0, format_for(bytes_a_texel).given, GL_UNSIGNED_INT, nullptr);
}

void DataTexture::copy_from(const DataTexture& other) const {
    const CopySource source(gl_, other.texture_);
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, static_cast<GLsizei>(width_),
                          static_cast<GLsizei>(std::min(height_, other.height_)));
}

void DataTexture::write(std::size_t first, std::size_t count, const void* data) const {
    // At most three rectangles: the rest of a row, whole rows, and the start of a row.
    for (std::size_t done = 0; done < count;) {
        const std::size_t x = (first + done) % width_;
        const std::size_t columns = std::min(count - done, width_ - x);
        const std::size_t rows = columns == width_ ? (count - done) / width_ : 1;
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(x), static_cast<GLint>((first + done) / width_),
                          static_cast<GLsizei>(columns), static_cast<GLsizei>(rows), format_for(bytes_a_texel_).given,
                          GL_UNSIGNED_INT, at_offset(reinterpret_cast<std::uintptr_t>(data) + done * bytes_a_texel_));
        done += columns * rows;
    }
}

} // namespace flipbook::detail
