#pragma once

#include "gl/device.hpp"

#include <array>

namespace flipbook::detail {

/// Sets the pipeline up for premultiplied sprites, and puts the host's settings back if it `restores`.
class PipelineGuard {
public:
    PipelineGuard(const Device& gl, bool restores, Depth depth);
    PipelineGuard(const PipelineGuard&) = delete;
    PipelineGuard& operator=(const PipelineGuard&) = delete;
    ~PipelineGuard();

    /// It starts on.
    void set_blending(bool on) const;

private:
    void save();
    /// Whether the equations that were saved are the usual ones.
    [[nodiscard]] bool adds() const { return blend_[4] == GL_FUNC_ADD && blend_[5] == GL_FUNC_ADD; }

    const Device& gl_;
    bool restores_;
    Depth depth_;
    std::uint32_t switched_off_ = 0;
    bool blending_ = false;
    std::array<GLenum, 6> blend_{};
    std::array<GLboolean, 4> color_mask_{};
    GLboolean depth_mask_ = GL_TRUE;
    bool depth_tested_ = false;
    GLenum depth_function_ = GL_LESS;
    bool stencilled_ = true;
    std::array<GLuint, 2> stencil_masks_{};
    std::array<GLint, 2> polygon_modes_{GL_FILL, -1};
};

/// Keeps a draw out of all draw buffers but the first. Our shaders have one output, which leaves the rest undefined.
class DrawBufferGuard {
public:
    /// If it may not ask GL, it uses the colour masks and leaves them all on. OpenGL ES 3.0 has only one mask.
    DrawBufferGuard(const Device& gl, bool may_ask) : gl_(gl), masks_(!may_ask && gl.ColorMaski != nullptr) {
        if (masks_) {
            gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            gl.ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        for (GLsizei i = 1; may_ask && i < std::min<GLsizei>(gl.most_draw_buffers, nameable); ++i) {
            saved_[i] = gl.binding(GL_DRAW_BUFFER0 + static_cast<GLenum>(i));
            // Only a window's one buffer can be GL_BACK, but Chromium gives that answer for every index.
            if (saved_[i] == GL_BACK) {
                break;
            }
            count_ = saved_[i] != GL_NONE ? i + 1 : count_;
        }
        if (count_ > 0) {
            saved_[0] = gl.binding(GL_DRAW_BUFFER0);
            gl.DrawBuffers(1, saved_.data());
        }
    }
    DrawBufferGuard(const DrawBufferGuard&) = delete;
    DrawBufferGuard& operator=(const DrawBufferGuard&) = delete;
    ~DrawBufferGuard() {
        if (masks_) {
            gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        if (count_ > 0) {
            gl_.DrawBuffers(count_, saved_.data());
        }
    }

private:
    static constexpr GLsizei nameable = GL_DRAW_BUFFER15 - GL_DRAW_BUFFER0 + 1;

    const Device& gl_;
    bool masks_;
    GLsizei count_ = 0;
    std::array<GLenum, nameable> saved_{};
};

} // namespace flipbook::detail
