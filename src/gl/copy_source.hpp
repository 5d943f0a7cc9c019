#pragma once

#include "gl/device.hpp"

#include <optional>

namespace flipbook::detail {

/// While it lives, glCopyTexSubImage reads a texture of ours. Unlike a blit, that call ignores the host's scissor.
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
