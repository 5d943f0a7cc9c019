#include "base/message.hpp"
#include "platform/glfw_window.hpp"
#include "platform/offscreen_context.hpp"

namespace flipbook::detail {

struct OffscreenContext::Handles {
    GlfwWindow window;
};

OffscreenContext::OffscreenContext(bool gles) {
    GlfwWindow window = try_window({.size = {16, 16}}, gles ? GlApi::es : GlApi::desktop, Visibility::hidden);
    if (!window) {
        fail(ErrorCode::no_context, "the driver does not offer ", gles ? "OpenGL ES 3.0" : "OpenGL 3.3", ": ",
             glfw_cause());
    }
    handles_ = std::make_unique<Handles>(Handles{std::move(window)});
    make_current();
}

OffscreenContext::~OffscreenContext() = default;

void OffscreenContext::make_current() const {
    glfwMakeContextCurrent(handles_->window.get());
}

bool OffscreenContext::is_current() const {
    return glfwGetCurrentContext() == handles_->window.get();
}

Loader OffscreenContext::loader() {
    return glfwGetProcAddress;
}

} // namespace flipbook::detail
