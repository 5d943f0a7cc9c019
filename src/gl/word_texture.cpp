#include "gl/word_texture.hpp"

#include "gl/transfer_guard.hpp"

namespace flipbook::detail {

WordTexture::WordTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t words,
                         BindingGuard& bindings)
    : gl_(gl), texture_(gl, Object::texture), unit_(unit), width_(std::size_t{1} << limits.word_row_bits),
      height_((words + width_ - 1) / width_) {
    const TransferGuard transfer(gl, TransferGuard::to_gl, bindings.restores());
    bind(bindings);
    // With any other filter an integer texture reads as zero.
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, static_cast<GLsizei>(width_), static_cast<GLsizei>(height_), 0,
                  GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void WordTexture::write(std::size_t first, std::size_t count, const void* data, BindingGuard& bindings) const {
    const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
    bind(bindings);
    // At most three rectangles: the rest of a row, whole rows, and the start of a row.
    for (std::size_t done = 0; done < count;) {
        const std::size_t x = (first + done) % width_;
        const std::size_t columns = std::min(count - done, width_ - x);
        const std::size_t rows = columns == width_ ? (count - done) / width_ : 1;
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(x), static_cast<GLint>((first + done) / width_),
                          static_cast<GLsizei>(columns), static_cast<GLsizei>(rows), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                          static_cast<const std::byte*>(data) + done * word_bytes);
        done += columns * rows;
    }
}

} // namespace flipbook::detail
