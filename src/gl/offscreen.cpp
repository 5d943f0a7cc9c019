#include "gl/offscreen.hpp"

#include "base/message.hpp"
#include "gl/binding_guard.hpp"
#include "gl/object.hpp"
#include "gl/surface.hpp"

namespace flipbook::detail {

Offscreen::Offscreen(const Device& gl, Size size, bool depth_buffer, GLenum format)
    : size_(size), texture_(gl, Object::texture), framebuffer_(gl, Object::framebuffer) {
    AllocationWatch watch(gl);
    {
        BindingGuard bindings(gl);
        const TransferGuard transfer(gl, TransferGuard::to_gl);
        bindings.texture(picture_unit, GL_TEXTURE_2D, texture_);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.width, size.height, 0,
                      format == GL_RGB8 ? GL_RGB : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    const FramebufferGuard bound(gl, framebuffer_, size);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    if (depth_buffer) {
        const GLuint hosts = gl.binding(GL_RENDERBUFFER_BINDING);
        gl.BindRenderbuffer(GL_RENDERBUFFER, depth_.emplace(gl, Object::renderbuffer));
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.width, size.height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, *depth_);
        gl.BindRenderbuffer(GL_RENDERBUFFER, hosts);
    }
    clear_surface(gl, transparent, depth_buffer);
    if (watch.was_refused()) {
        fail(ErrorCode::over_limit, "the driver has no memory for a picture of ", size);
    }
}

FramebufferGuard::FramebufferGuard(const Device& gl, GLuint framebuffer, Size size)
    : gl_(gl), drawn_(gl.binding(GL_DRAW_FRAMEBUFFER_BINDING)), read_(gl.binding(GL_READ_FRAMEBUFFER_BINDING)),
      scissored_(gl.is_on(GL_SCISSOR_TEST)) {
    gl.read_integers(GL_VIEWPORT, viewport_.data());
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.Viewport(0, 0, size.width, size.height);
    gl.Disable(GL_SCISSOR_TEST);
}

FramebufferGuard::~FramebufferGuard() {
    // The host's code has run meanwhile.
    if (!gl_.is_current()) {
        return;
    }
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn_);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_);
    gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    (scissored_ ? gl_.Enable : gl_.Disable)(GL_SCISSOR_TEST);
}

} // namespace flipbook::detail
