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

private:
    void save();
    void set_blending(bool on) const;
    void set_color_mask(const std::array<GLboolean, 4>& mask) const;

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

} // namespace flipbook::detail
