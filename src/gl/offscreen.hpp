#pragma once

#include "gl/device.hpp"
#include "gl/object.hpp"

#include <array>
#include <optional>

namespace flipbook::detail {

/// A framebuffer of ours, with an 8-bit texture that starts transparent.
class Offscreen {
public:
    /// Throws if the driver refuses it.
    Offscreen(const Device& gl, Size size, bool depth_buffer, GLenum format = GL_RGBA8);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    [[nodiscard]] GLuint texture() const { return texture_; }
    [[nodiscard]] Size size() const { return size_; }

private:
    Size size_;
    Object texture_;
    std::optional<Object> depth_;
    Object framebuffer_;
};

/// While it lives, draws go to the whole of another framebuffer.
class FramebufferGuard {
public:
    FramebufferGuard(const Device& gl, GLuint framebuffer, Size size);
    FramebufferGuard(const FramebufferGuard&) = delete;
    FramebufferGuard& operator=(const FramebufferGuard&) = delete;
    ~FramebufferGuard();

private:
    const Device& gl_;
    GLuint drawn_;
    GLuint read_;
    std::array<GLint, 4> viewport_{};
    bool scissored_;
};

/// While it lives, glCopyTexSubImage and glReadPixels read a texture of ours. Unlike a blit, they ignore the host's
/// scissor.
class CopySource {
public:
    /// `layer` is for a texture array.
    CopySource(const Device& gl, GLuint texture, std::optional<GLint> layer = {})
        : gl_(gl), hosts_(gl.binding(GL_READ_FRAMEBUFFER_BINDING)) {
        gl.GenFramebuffers(1, &framebuffer_);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        if (layer) {
            gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, *layer);
        } else {
            gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        }
    }
    CopySource(const CopySource&) = delete;
    CopySource& operator=(const CopySource&) = delete;
    ~CopySource() {
        gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, hosts_);
        gl_.DeleteFramebuffers(1, &framebuffer_);
    }

private:
    const Device& gl_;
    GLuint hosts_;
    GLuint framebuffer_ = 0;
};

} // namespace flipbook::detail
