#pragma once

#include "batch/view.hpp"
#include "gl/device.hpp"

#include <array>

namespace flipbook::detail {

/// Reads where the host's draws go.
Target current_target(const Device& gl);

/// Puts back what the host had bound. Texture unit 0 is active meanwhile.
class BindingGuard {
public:
    explicit BindingGuard(const Device& gl);
    BindingGuard(const BindingGuard&) = delete;
    BindingGuard& operator=(const BindingGuard&) = delete;
    ~BindingGuard();

private:
    const Device& gl_;
    GLenum active_unit_;
    GLuint program_;
    GLuint vertex_array_;
    GLuint array_buffer_;
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
};

/// Sets the pipeline up for premultiplied sprites, and puts the host's settings back afterwards.
class PipelineGuard {
public:
    explicit PipelineGuard(const Device& gl);
    PipelineGuard(const PipelineGuard&) = delete;
    PipelineGuard& operator=(const PipelineGuard&) = delete;
    ~PipelineGuard();

private:
    void set_blending(bool on) const;
    void set_color_mask(const std::array<GLboolean, 4>& mask) const;

    const Device& gl_;
    std::uint32_t switched_off_ = 0;
    bool blending_;
    std::array<GLenum, 6> blend_{};
    std::array<GLboolean, 4> color_mask_{};
    GLboolean depth_mask_ = GL_TRUE;
    bool stencilled_;
    std::array<GLuint, 2> stencil_masks_{};
    std::array<GLint, 2> polygon_modes_{GL_FILL, -1};
};

} // namespace flipbook::detail
