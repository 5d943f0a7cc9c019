#pragma once

#include "gl/device.hpp"

#include <array>

namespace flipbook::detail {

/// Makes pixels move as tight rows in client memory, and puts the host's settings back afterwards.
class TransferGuard {
public:
    enum Way { to_gl, from_gl };

    TransferGuard(const Device& gl, Way way)
        : gl_(gl), names_(way == to_gl ? unpack : pack), count_(gl.es ? 4 : 5),
          target_(way == to_gl ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER),
          buffer_(gl.binding(way == to_gl ? GL_PIXEL_UNPACK_BUFFER_BINDING : GL_PIXEL_PACK_BUFFER_BINDING)) {
        gl.BindBuffer(target_, 0);
        for (std::size_t i = 0; i < count_; ++i) {
            saved_[i] = gl.integer(names_[i]);
            gl.PixelStorei(names_[i], i == 0 ? 4 : 0);
        }
    }
    TransferGuard(const TransferGuard&) = delete;
    TransferGuard& operator=(const TransferGuard&) = delete;
    ~TransferGuard() {
        gl_.BindBuffer(target_, buffer_);
        for (std::size_t i = 0; i < count_; ++i) {
            gl_.PixelStorei(names_[i], saved_[i]);
        }
    }

private:
    // OpenGL ES lacks the last of each.
    using Names = std::array<GLenum, 5>;
    static constexpr Names unpack{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                  GL_UNPACK_SWAP_BYTES};
    static constexpr Names pack{GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                                GL_PACK_SWAP_BYTES};

    const Device& gl_;
    Names names_;
    std::size_t count_;
    GLenum target_;
    GLuint buffer_;
    std::array<GLint, 5> saved_{};
};

} // namespace flipbook::detail
