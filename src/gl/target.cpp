#include "gl/target.hpp"

#include "base/pixels.hpp"
#include "gl/device.hpp"

namespace flipbook::detail {
namespace {

// From OpenGL 4.5, which a host may be using.
constexpr GLenum clip_origin = 0x935C;

Rect rect_of(const Device& gl, GLenum name) {
    std::array<GLint, 4> box{};
    gl.read_integers(name, box.data());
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
        if (!gl.has(Quirk::reports_window_encoding)) {
            return true;
        }
        attachment = attachment == GL_FRONT || attachment == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
    }
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
        return value;
    };
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return false;
    }
    GLint encoding = 0;
    return (webgl::recall_encoding(attachment, &encoding) ? encoding : ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING)) ==
           GL_SRGB;
}

} // namespace

bool has_depth_buffer(const Device& gl) {
    GLint type = GL_NONE;
    const GLenum attachment = gl.binding(GL_DRAW_FRAMEBUFFER_BINDING) == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                           &type);
    return type != GL_NONE;
}

Target current_target(const Device& gl) {
    const Rect viewport = rect_of(gl, GL_VIEWPORT);
    Target target{{size_of(viewport)}, whole(size_of(viewport))};
    if (gl.is_on(GL_SCISSOR_TEST)) {
        const Rect part = intersection(viewport, rect_of(gl, GL_SCISSOR_BOX));
        const bool y_up = gl.es || gl.version < 45 || gl.integer(clip_origin) == GL_LOWER_LEFT;
        const int y = part.y - viewport.y;
        target.clip = {part.x - viewport.x, y_up ? viewport.height - y - part.height : y, part.width, part.height};
    }
    if (!is_empty(target.clip)) {
        target.multisampled = gl.integer(GL_SAMPLE_BUFFERS) > 0;
        target.srgb = encodes_srgb(gl);
    }
    return target;
}

} // namespace flipbook::detail
