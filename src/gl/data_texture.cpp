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

/// A run of texels, as part of one line or as whole lines.
struct Piece {
    GLint x, y;
    GLsizei width, height;
    /// How many texels of the run come before it.
    std::size_t done;
};

/// There are at most three: the rest of a line, whole lines, and the start of a line.
template <class Visit> void for_each_piece(std::size_t first, std::size_t count, std::size_t width, Visit visit) {
    for (std::size_t done = 0; done < count;) {
        const std::size_t x = (first + done) % width;
        const std::size_t columns = std::min(count - done, width - x);
        const std::size_t lines = columns == width ? (count - done) / width : 1;
        visit(Piece{static_cast<GLint>(x), static_cast<GLint>((first + done) / width), static_cast<GLsizei>(columns),
                    static_cast<GLsizei>(lines), done});
        done += columns * lines;
    }
}

} // namespace

DataTexture::DataTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t texels,
                         BindingGuard& bindings, std::size_t bytes_a_texel, Storage storage)
    : gl_(gl), texture_(gl, Object::texture), unit_(unit), bytes_a_texel_(bytes_a_texel),
      width_(std::size_t{1} << limits.row_bits), height_((texels + width_ - 1) / width_) {
    const TransferGuard transfer(gl, TransferGuard::to_gl, bindings.restores());
    bind(bindings);
    // With any other filter an integer texture reads as zero.
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    const IntegerFormat format = format_for(bytes_a_texel);
    if (storage == Storage::immutable) {
        gl.TexStorage2D(GL_TEXTURE_2D, 1, static_cast<GLenum>(format.stored), size().width, size().height);
    } else {
        gl.TexImage2D(GL_TEXTURE_2D, 0, format.stored, size().width, size().height, 0, format.given, GL_UNSIGNED_INT,
                      nullptr);
    }
}

std::optional<DataTexture> DataTexture::try_to_make(const Device& gl, const DeviceLimits& limits, GLuint unit,
                                                    std::size_t texels, BindingGuard& bindings,
                                                    std::size_t bytes_a_texel, Storage storage) {
    AllocationWatch watch(gl);
    DataTexture texture(gl, limits, unit, texels, bindings, bytes_a_texel, storage);
    return watch.was_refused() ? std::nullopt : std::optional(std::move(texture));
}

void DataTexture::copy_from(const DataTexture& other, std::size_t from, std::size_t count, std::size_t to) const {
    const CopySource source(gl_, other.texture_);
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(to / width_), 0, static_cast<GLint>(from / width_),
                          size().width, static_cast<GLsizei>((count + width_ - 1) / width_));
}

void DataTexture::write(std::size_t first, std::size_t count, const void* data) const {
    for_each_piece(first, count, width_, [&](const Piece& piece) {
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, piece.x, piece.y, piece.width, piece.height,
                          format_for(bytes_a_texel_).given, GL_UNSIGNED_INT,
                          at_offset(reinterpret_cast<std::uintptr_t>(data) + piece.done * bytes_a_texel_));
    });
}

void DataTexture::write_from(GLuint buffer, std::size_t offset, std::size_t first, std::size_t count) const {
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    write(first, count, at_offset(offset));
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

std::vector<std::array<std::uint32_t, 4>> DataTexture::read(std::size_t first, std::size_t count) const {
    std::vector<std::array<std::uint32_t, 4>> texels(count);
    const TransferGuard transfer(gl_, TransferGuard::from_gl);
    const CopySource source(gl_, texture_);
    for_each_piece(first, count, width_, [&](const Piece& piece) {
        // OpenGL ES promises no other format for reading integers.
        gl_.ReadPixels(piece.x, piece.y, piece.width, piece.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                       &texels[piece.done]);
    });
    return texels;
}

} // namespace flipbook::detail
