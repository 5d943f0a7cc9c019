#include "gl/state_guard.hpp"

#include "base/pixels.hpp"

namespace flipbook::detail {
namespace {

// From OpenGL 4.5, which a host may be using.
constexpr GLenum clip_origin = 0x935C;

constexpr std::size_t unwanted_on_es = 5;
constexpr std::array<GLenum, 17> unwanted{
    GL_CULL_FACE,           GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_DITHER,
    GL_SAMPLE_ALPHA_TO_ONE, GL_PRIMITIVE_RESTART,  GL_COLOR_LOGIC_OP,           GL_POLYGON_SMOOTH,  GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,     GL_CLIP_DISTANCE3,           GL_CLIP_DISTANCE4,  GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,      GL_CLIP_DISTANCE7};

constexpr std::array<GLenum, 6> blend_names{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                            GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

Rect rect_of(const Device& gl, GLenum name) {
    std::array<GLint, 4> box{};
    gl.GetIntegerv(name, box.data());
    return {box[0], box[1], box[2], box[3]};
}

bool encodes_srgb(const Device& gl) {
    if (!gl.es && !gl.is_on(GL_FRAMEBUFFER_SRGB)) {
        return false;
    }
    GLenum attachment = gl.binding(GL_DRAW_BUFFER0);
    if (attachment == GL_NONE) {
        return false;
    }
    if (!gl.es && gl.binding(GL_DRAW_FRAMEBUFFER_BINDING) == 0) {
        attachment = attachment == GL_FRONT || attachment == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
    }
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
        return value;
    };
    return ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE &&
           ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

} // namespace

Target current_target(const Device& gl) {
    const Rect viewport = rect_of(gl, GL_VIEWPORT);
    Target target{size_of(viewport), whole(size_of(viewport))};
    if (gl.is_on(GL_SCISSOR_TEST)) {
        const Rect part = intersection(viewport, rect_of(gl, GL_SCISSOR_BOX));
        const bool y_up = gl.es || gl.version < 45 || gl.integer(clip_origin) == GL_LOWER_LEFT;
        const int y = part.y - viewport.y;
        target.clip = {part.x - viewport.x, y_up ? viewport.height - y - part.height : y, part.width, part.height};
    }
    if (!is_empty(target.clip)) {
        target.multisampled = gl.integer(GL_SAMPLE_BUFFERS) > 0;
        target.depth_tested = gl.is_on(GL_DEPTH_TEST);
        target.srgb = encodes_srgb(gl);
    }
    return target;
}

BindingGuard::BindingGuard(const Device& gl)
    : gl_(gl), active_unit_(gl.binding(GL_ACTIVE_TEXTURE)), program_(gl.binding(GL_CURRENT_PROGRAM)),
      vertex_array_(gl.binding(GL_VERTEX_ARRAY_BINDING)), array_buffer_(gl.binding(GL_ARRAY_BUFFER_BINDING)) {
    gl.ActiveTexture(GL_TEXTURE0);
    texture_ = gl.binding(GL_TEXTURE_BINDING_2D);
    sampler_ = gl.binding(GL_SAMPLER_BINDING);
}

BindingGuard::~BindingGuard() {
    gl_.ActiveTexture(GL_TEXTURE0);
    gl_.BindTexture(GL_TEXTURE_2D, texture_);
    gl_.BindSampler(0, sampler_);
    gl_.ActiveTexture(active_unit_);
    // A program that the host deleted while it was in use is gone by now.
    gl_.UseProgram(gl_.IsProgram(program_) != GL_FALSE ? program_ : 0);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
}

// The indexed calls leave the host's other draw buffers alone.
void PipelineGuard::set_blending(bool on) const {
    if (gl_.es) {
        (on ? gl_.Enable : gl_.Disable)(GL_BLEND);
    } else {
        (on ? gl_.Enablei : gl_.Disablei)(GL_BLEND, 0);
    }
}

void PipelineGuard::set_color_mask(const std::array<GLboolean, 4>& mask) const {
    if (gl_.es) {
        gl_.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    } else {
        gl_.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    }
}

PipelineGuard::PipelineGuard(const Device& gl)
    : gl_(gl), blending_(gl.is_on(GL_BLEND)), stencilled_(gl.is_on(GL_STENCIL_TEST)) {
    for (std::size_t i = 0; i < (gl.es ? unwanted_on_es : unwanted.size()); ++i) {
        if (gl.is_on(unwanted[i])) {
            switched_off_ |= 1U << i;
            gl.Disable(unwanted[i]);
        }
    }
    std::transform(blend_names.begin(), blend_names.end(), blend_.begin(),
                   [&](GLenum name) { return gl.binding(name); });
    set_blending(true);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.BlendEquation(GL_FUNC_ADD);
    gl.GetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
    set_color_mask({GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
    // Depth and stencil are tested but not written: a quad's transparent corners would leave marks.
    gl.GetBooleanv(GL_DEPTH_WRITEMASK, &depth_mask_);
    gl.DepthMask(GL_FALSE);
    if (stencilled_) {
        stencil_masks_ = {gl.binding(GL_STENCIL_WRITEMASK), gl.binding(GL_STENCIL_BACK_WRITEMASK)};
        gl.StencilMask(0);
    }
    if (!gl.es) {
        gl.GetIntegerv(GL_POLYGON_MODE, polygon_modes_.data());
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

PipelineGuard::~PipelineGuard() {
    for (std::size_t i = 0; i < unwanted.size(); ++i) {
        if ((switched_off_ >> i & 1) != 0) {
            gl_.Enable(unwanted[i]);
        }
    }
    set_blending(blending_);
    gl_.BlendFuncSeparate(blend_[0], blend_[1], blend_[2], blend_[3]);
    gl_.BlendEquationSeparate(blend_[4], blend_[5]);
    set_color_mask(color_mask_);
    gl_.DepthMask(depth_mask_);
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
