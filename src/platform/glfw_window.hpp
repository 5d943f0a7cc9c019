#pragma once

#include <flipbook/window.hpp>

#ifndef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_NONE
#endif
#include <GLFW/glfw3.h>

namespace flipbook::detail {

using GlfwWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

enum class GlApi { desktop, es };
enum class Visibility { shown, hidden };

/// Starts GLFW if need be, and throws if that fails. Null if the driver lacks the API; see `glfw_cause`.
GlfwWindow try_window(const WindowOptions& options, GlApi api, Visibility visibility);
/// Of GLFW's last error.
std::string glfw_cause();

} // namespace flipbook::detail
