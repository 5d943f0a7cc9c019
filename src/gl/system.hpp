#pragma once

#include <flipbook/renderer.hpp>

// What OpenGL leaves to the operating system.
namespace flipbook::detail {

/// As the loader finds it, or else as the system does.
Loader::Function find_gl_function(const Loader& loader, const char* name);
/// GLFW and SDL unload the driver when they end. This keeps the library that holds the function, so that a later call
/// can still learn that there is no context.
void keep_loaded(Loader::Function function);
/// False if no context is current, on a system where a GL call would then crash. Elsewhere it is always true.
bool may_call_gl();
/// In a browser, the current context. Elsewhere it is 0.
std::uintptr_t browser_context();

} // namespace flipbook::detail
