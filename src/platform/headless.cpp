#include "base/message.hpp"
#include "platform/offscreen_context.hpp"
#include "platform/surface.hpp"

#include <flipbook/window.hpp>

namespace flipbook {

using namespace detail;

// The target's GL objects go with the context, which need not be current by then.
struct Headless::State {
    explicit State(const HeadlessOptions& options)
        : context(options.gles), gl(OffscreenContext::loader()), size(options.size), has_depth(options.depth_buffer) {}

    [[nodiscard]] const Device& current_gl() const {
        if (!context.is_current()) {
            fail(ErrorCode::no_context, "this headless context is not the current one; call make_current first");
        }
        return gl;
    }

    OffscreenContext context;
    Device gl;
    Size size;
    bool has_depth;
    GLuint framebuffer = 0;
};

Headless::Headless(const HeadlessOptions& options) : state_(std::make_unique<State>(options)) {
    const Device& gl = live(state_).gl;
    const Size size = options.size;
    const int largest = gl.integer(GL_MAX_TEXTURE_SIZE);
    if (std::min(size.width, size.height) <= 0 || std::max(size.width, size.height) > largest) {
        fail(std::min(size.width, size.height) <= 0 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
             "cannot draw a picture of ", size, "; the sides must be 1 to ", largest);
    }
    GLuint texture = 0;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    const bool bgra = gl.prefers_bgra();
    gl.TexImage2D(GL_TEXTURE_2D, 0, bgra ? GL_RGBA : GL_RGBA8, size.width, size.height, 0, bgra ? GL_BGRA : GL_RGBA,
                  GL_UNSIGNED_BYTE, nullptr);
    gl.BindTexture(GL_TEXTURE_2D, 0);
    gl.GenFramebuffers(1, &live(state_).framebuffer);
    make_current();
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    if (options.depth_buffer) {
        GLuint depth = 0;
        gl.GenRenderbuffers(1, &depth);
        gl.BindRenderbuffer(GL_RENDERBUFFER, depth);
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.width, size.height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    }
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail(ErrorCode::no_context, "the driver cannot draw a picture of ", size);
    }
    clear();
}

Headless::Headless(Headless&& other) noexcept = default;
Headless& Headless::operator=(Headless&& other) noexcept = default;
Headless::~Headless() = default;

void Headless::make_current() {
    live(state_).context.make_current();
    live(state_).gl.BindFramebuffer(GL_FRAMEBUFFER, live(state_).framebuffer);
    live(state_).gl.Viewport(0, 0, live(state_).size.width, live(state_).size.height);
}

void Headless::clear(Color color) {
    clear_surface(live(state_).current_gl(), color, live(state_).has_depth);
}

Size Headless::size() const {
    return live(state_).size;
}

Image Headless::read() const {
    return read_surface(live(state_).current_gl(), live(state_).framebuffer, whole(live(state_).size));
}

Loader Headless::loader() const {
    return OffscreenContext::loader();
}

} // namespace flipbook
