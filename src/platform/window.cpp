#include "base/message.hpp"
#include "platform/glfw_window.hpp"
#include "platform/surface.hpp"

namespace flipbook {

using namespace detail;

namespace {

GlfwWindow open_window(const WindowOptions& options) {
    if (options.size.width <= 0 || options.size.height <= 0) {
        fail(ErrorCode::invalid_argument, "a window cannot be ", options.size);
    }
    GlfwWindow window = try_window(options, GlApi::desktop, Visibility::shown);
    if (window == nullptr) {
        const std::string cause = glfw_cause();
        // As on a Raspberry Pi, whose desktop OpenGL stops at 3.1.
        window = try_window(options, GlApi::es, Visibility::shown);
        if (window == nullptr) {
            fail(ErrorCode::no_context, "cannot open a window with OpenGL 3.3 or OpenGL ES 3.0: ", cause);
        }
    }
    glfwMakeContextCurrent(window.get());
    glfwSwapInterval(options.vsync ? 1 : 0);
    return window;
}

} // namespace

struct Window::State {
    explicit State(const WindowOptions& options)
        : window(open_window(options)), gl(glfwGetProcAddress), background(options.background),
          has_depth(options.depth_buffer) {
        glfwGetFramebufferSize(window.get(), &size.width, &size.height);
    }

    GlfwWindow window;
    Device gl;
    Color background;
    bool has_depth;
    Size size{};
    std::optional<std::chrono::steady_clock::time_point> first_frame{};
    Time now{};
};

Window::Window(const WindowOptions& options) : state_(std::make_unique<State>(options)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::next_frame() {
    State& state = live(state_);
    if (glfwGetCurrentContext() != handle()) {
        glfwMakeContextCurrent(handle());
    }
    if (state.first_frame) {
        glfwSwapBuffers(handle());
    }
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE) {
        glfwWaitEventsTimeout(0.05); // Nothing else would slow the loop down.
    }
    glfwPollEvents();
    const auto clock = std::chrono::steady_clock::now();
    state.first_frame = state.first_frame.value_or(clock);
    state.now = std::chrono::duration_cast<Time>(clock - *state.first_frame);
    glfwGetFramebufferSize(handle(), &state.size.width, &state.size.height);
    state.gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    state.gl.Viewport(0, 0, state.size.width, state.size.height);
    clear_surface(state.gl, state.background, state.has_depth);
    return glfwWindowShouldClose(handle()) == GLFW_FALSE;
}

Time Window::now() const {
    return live(state_).now;
}

Size Window::size() const {
    return live(state_).size;
}

Vec2 Window::to_pixels(Vec2 cursor) const {
    Size units;
    Size pixels;
    glfwGetWindowSize(handle(), &units.width, &units.height);
    glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
    return cursor_pixel(cursor, units, pixels);
}

Image Window::read() const {
    if (glfwGetCurrentContext() != handle()) {
        fail(ErrorCode::no_context, "this window's context is not the current one");
    }
    return read_surface(live(state_).gl, 0, whole(live(state_).size));
}

Loader Window::loader() const {
    return glfwGetProcAddress;
}

GLFWwindow* Window::handle() const {
    return live(state_).window.get();
}

} // namespace flipbook
