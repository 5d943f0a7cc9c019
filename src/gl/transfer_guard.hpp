#pragma once

#include "gl/device.hpp"

#include <array>
#include <span>

namespace flipbook::detail {

/// Makes pixels move as tight rows in client memory, and puts the host's settings back if it `restores`.
class TransferGuard {
public:
    enum Way { to_gl, from_gl };

    TransferGuard(const Device& gl, Way way, bool restores = true)
        : gl_(gl), restores_(restores), names_(way == to_gl ? std::span<const GLenum>(unpack) : pack),
          target_(way == to_gl ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER) {
        names_ = names_.first(names_.size() - (gl.es ? 1 : 0));
        if (restores) {
            buffer_ = gl.binding(way == to_gl ? GL_PIXEL_UNPACK_BUFFER_BINDING : GL_PIXEL_PACK_BUFFER_BINDING);
        }
        gl.BindBuffer(target_, 0);
        for (std::size_t i = 0; i < names_.size(); ++i) {
            saved_[i] = restores ? gl.integer(names_[i]) : 0;
            gl.PixelStorei(names_[i], i == 0 ? 4 : 0);
        }
    }
    TransferGuard(const TransferGuard&) = delete;
    TransferGuard& operator=(const TransferGuard&) = delete;
    ~TransferGuard() {
        if (restores_) {
            gl_.BindBuffer(target_, buffer_);
            for (std::size_t i = 0; i < names_.size(); ++i) {
                gl_.PixelStorei(names_[i], saved_[i]);
            }
        }
    }

private:
    // OpenGL ES lacks the last of each.
    static constexpr std::array<GLenum, 7> unpack{GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,
                                                  GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES,
                                                  GL_UNPACK_SWAP_BYTES};
    static constexpr std::array<GLenum, 5> pack{GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                                GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES};

    const Device& gl_;
    bool restores_;
    std::span<const GLenum> names_;
    GLenum target_;
    GLuint buffer_ = 0;
    std::array<GLint, unpack.size()> saved_{};
};

} // namespace flipbook::detail
