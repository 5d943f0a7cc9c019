#include "gl/readback.hpp"

#include "base/message.hpp"
#include "gl/binding_guard.hpp"
#include "gl/object.hpp"
#include "gl/offscreen.hpp"
#include "gl/surface.hpp"

namespace flipbook::detail {
namespace {

/// While this is on, desktop OpenGL may decode sRGB colours as it reads them.
class EncodingGuard {
public:
    explicit EncodingGuard(const Device& gl) : gl_(gl), was_on_(!gl.es && gl.is_on(GL_FRAMEBUFFER_SRGB)) {
        if (was_on_) {
            gl.Disable(GL_FRAMEBUFFER_SRGB);
        }
    }
    EncodingGuard(const EncodingGuard&) = delete;
    EncodingGuard& operator=(const EncodingGuard&) = delete;
    ~EncodingGuard() {
        if (was_on_) {
            gl_.Enable(GL_FRAMEBUFFER_SRGB);
        }
    }

private:
    const Device& gl_;
    bool was_on_;
};

/// OpenGL ES 3.0 cannot say.
std::optional<Size> size_of_texture(const Device& gl, GLuint name) {
    if (gl.es) {
        return std::nullopt;
    }
    BindingGuard bindings(gl);
    bindings.texture(first_host_unit, GL_TEXTURE_2D, name);
    Size size;
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.width);
    gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.height);
    return size;
}

/// OpenGL ES resolves samples only into the same format, and at the same place.
Image read_resolved(const Device& gl, GLuint framebuffer, Rect area) {
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, &value);
        return value;
    };
    const GLenum format = ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB ? GL_SRGB8_ALPHA8
                          : ask(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) == 0         ? GL_RGB8
                                                                                   : GL_RGBA8;
    const Size size{area.x + area.width, area.y + area.height};
    const Offscreen resolved(gl, size, false, format);
    const FramebufferGuard bound(gl, resolved.framebuffer(), size);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl.BlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return read_surface(gl, resolved.framebuffer(), area);
}

} // namespace

Image read_texture(const Device& gl, const HostTexture& texture) {
    gl.require_context();
    const Size size = texture.size;
    const int largest = gl.integer(GL_MAX_TEXTURE_SIZE);
    const auto refuse = [&](ErrorCode code, const auto&... cause) { fail(code, "texture ", texture.name, cause...); };
    if (gl.IsTexture(texture.name) == GL_FALSE) {
        refuse(ErrorCode::invalid_argument, " does not exist in the current context");
    }
    if (std::min(size.width, size.height) <= 0 || std::max(size.width, size.height) > largest) {
        refuse(ErrorCode::invalid_argument, " cannot be ", size, "; the sides must be 1 to ", largest);
    }
    AllocationWatch watch(gl);
    const Size real = size_of_texture(gl, texture.name).value_or(size);
    const EncodingGuard encoding(gl);
    const CopySource source(gl, texture.name);
    const bool readable = gl.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (readable && real != size) {
        refuse(ErrorCode::invalid_argument, " is ", real, ", not ", size);
    }
    Image image = readable ? read_pixels(gl, gl.binding(GL_READ_FRAMEBUFFER_BINDING), whole(size)) : Image();
    if (watch.was_refused() || !readable) {
        refuse(ErrorCode::unsupported, " cannot be read: it must be a 2D texture of 8-bit colours, not compressed");
    }
    return texture.bottom_up ? upside_down(std::move(image)) : std::move(image);
}

Image read_viewport(const Device& gl) {
    gl.require_context();
    std::array<GLint, 4> box{};
    gl.read_integers(GL_VIEWPORT, box.data());
    const Rect area{box[0], box[1], box[2], box[3]};
    const GLuint framebuffer = gl.binding(GL_DRAW_FRAMEBUFFER_BINDING);
    AllocationWatch watch(gl);
    const EncodingGuard encoding(gl);
    // A window's samples are resolved as they are read.
    const bool has_samples = framebuffer != 0 && gl.integer(GL_SAMPLE_BUFFERS) > 0;
    Image image = has_samples ? read_resolved(gl, framebuffer, area) : read_surface(gl, framebuffer, area);
    if (watch.was_refused()) {
        fail(ErrorCode::unsupported, "the driver cannot read this framebuffer as 8-bit colours");
    }
    return image;
}

} // namespace flipbook::detail
