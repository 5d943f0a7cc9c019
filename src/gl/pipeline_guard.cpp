#include "gl/pipeline_guard.hpp"

#include <algorithm>

namespace flipbook::detail {
namespace {

// From the compatibility profile.
constexpr GLenum alpha_test = 0x0BC0;
constexpr GLenum polygon_stipple = 0x0B42;

constexpr std::array<GLenum, 19> unwanted{GL_CULL_FACE,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_SAMPLE_COVERAGE,
                                          GL_DITHER,
                                          GL_SAMPLE_ALPHA_TO_ONE,
                                          GL_PRIMITIVE_RESTART,
                                          GL_COLOR_LOGIC_OP,
                                          GL_POLYGON_SMOOTH,
                                          GL_CLIP_DISTANCE0,
                                          GL_CLIP_DISTANCE1,
                                          GL_CLIP_DISTANCE2,
                                          GL_CLIP_DISTANCE3,
                                          GL_CLIP_DISTANCE4,
                                          GL_CLIP_DISTANCE5,
                                          GL_CLIP_DISTANCE6,
                                          GL_CLIP_DISTANCE7,
                                          alpha_test,
                                          polygon_stipple};

/// How many of them, from the first, the context has.
std::size_t unwanted_in(const Device& gl) {
    return gl.es ? 5 : gl.compatibility ? unwanted.size() : unwanted.size() - 2;
}

constexpr std::array<GLboolean, 4> all_channels{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};

constexpr std::array<GLenum, 6> blend_names{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                            GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

} // namespace

// The indexed calls leave the host's other draw buffers alone.
void PipelineGuard::set_blending(bool on) const {
    if (gl_.Enablei == nullptr) {
        (on ? gl_.Enable : gl_.Disable)(GL_BLEND);
    } else {
        (on ? gl_.Enablei : gl_.Disablei)(GL_BLEND, 0);
    }
}

void PipelineGuard::save() {
    for (std::size_t i = 0; i < unwanted_in(gl_); ++i) {
        switched_off_ |= gl_.is_on(unwanted[i]) ? 1U << i : 0;
    }
    blending_ = gl_.is_on(GL_BLEND);
    std::transform(blend_names.begin(), blend_names.end(), blend_.begin(),
                   [&](GLenum name) { return gl_.binding(name); });
    color_mask_ = gl_.color_mask();
    depth_mask_ = gl_.integer(GL_DEPTH_WRITEMASK) != 0;
    if (depth_ != Depth::test) {
        depth_tested_ = gl_.is_on(GL_DEPTH_TEST);
        depth_function_ = gl_.binding(GL_DEPTH_FUNC);
    }
    stencilled_ = gl_.is_on(GL_STENCIL_TEST);
    if (stencilled_) {
        stencil_masks_ = {gl_.binding(GL_STENCIL_WRITEMASK), gl_.binding(GL_STENCIL_BACK_WRITEMASK)};
    }
    if (!gl_.es) {
        gl_.read_integers(GL_POLYGON_MODE, polygon_modes_.data());
    }
}

PipelineGuard::PipelineGuard(const Device& gl, bool restores, Depth depth)
    : gl_(gl), restores_(restores), depth_(depth) {
    if (restores) {
        save();
    }
    for (std::size_t i = 0; i < unwanted_in(gl); ++i) {
        if (!restores || (switched_off_ >> i & 1) != 0) {
            gl.Disable(unwanted[i]);
        }
    }
    set_blending(true);
    gl.set_blend_factors(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!restores || !adds()) {
        gl.set_blend_equations(GL_FUNC_ADD, GL_FUNC_ADD);
    }
    if (!restores || color_mask_ != all_channels) {
        gl.set_color_mask(all_channels);
    }
    // Unless they are cut out, a quad's transparent corners would leave marks.
    gl.DepthMask(depth != Depth::test ? GL_TRUE : GL_FALSE);
    if (depth != Depth::test) {
        gl.Enable(GL_DEPTH_TEST);
    }
    if (depth == Depth::order) {
        // Of two sprites that tie, the later is in front.
        gl.DepthFunc(GL_LEQUAL);
    }
    if (stencilled_) {
        gl.StencilMask(0);
    }
    if (!gl.es) {
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

PipelineGuard::~PipelineGuard() {
    if (!restores_) {
        // Left off, these would make the host's next glClear do nothing.
        gl_.DepthMask(GL_TRUE);
        gl_.StencilMask(~0U);
        return;
    }
    for (std::size_t i = 0; i < unwanted.size(); ++i) {
        if ((switched_off_ >> i & 1) != 0) {
            gl_.Enable(unwanted[i]);
        }
    }
    set_blending(blending_);
    gl_.set_blend_factors(blend_[0], blend_[1], blend_[2], blend_[3]);
    if (!adds()) {
        gl_.set_blend_equations(blend_[4], blend_[5]);
    }
    if (color_mask_ != all_channels) {
        gl_.set_color_mask(color_mask_);
    }
    gl_.DepthMask(depth_mask_);
    if (depth_ != Depth::test) {
        (depth_tested_ ? gl_.Enable : gl_.Disable)(GL_DEPTH_TEST);
        gl_.DepthFunc(depth_function_);
    }
    if (stencilled_) {
        gl_.StencilMaskSeparate(GL_FRONT, stencil_masks_[0]);
        gl_.StencilMaskSeparate(GL_BACK, stencil_masks_[1]);
    }
    if (!gl_.es) {
        gl_.PolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_modes_[0]));
        // Only the compatibility profile has a second mode, and some drivers report just one.
        if (polygon_modes_[1] != -1 && polygon_modes_[1] != polygon_modes_[0]) {
            gl_.PolygonMode(GL_BACK, static_cast<GLenum>(polygon_modes_[1]));
        }
    }
}

} // namespace flipbook::detail
