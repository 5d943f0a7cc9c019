#include "platform/glfw_window.hpp"

#include "base/message.hpp"

namespace flipbook::detail {

std::string glfw_cause() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return cause != nullptr ? cause : "GLFW gives no cause";
}

GlfwWindow try_window(const WindowOptions& options, GlApi api, Visibility visibility) {
    // GLFW is never terminated: the host may have windows of its own.
    if (glfwInit() == GLFW_FALSE) {
        fail(ErrorCode::no_context, "cannot open a window: ", glfw_cause());
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    if (api == GlApi::es) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    } else {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::shown ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // Flat sprites need neither, and either one takes memory and slows a software rasteriser.
    glfwWindowHint(GLFW_DEPTH_BITS, options.depth_buffer ? 24 : 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* window =
        glfwCreateWindow(options.size.width, options.size.height, options.title.c_str(), nullptr, nullptr);
    glfwDefaultWindowHints();
    return {window, glfwDestroyWindow};
}

} // namespace flipbook::detail
