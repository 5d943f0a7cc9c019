#pragma once

#include <flipbook/renderer.hpp>

#if defined(_WIN32) && !defined(_WIN64)
#define FLIPBOOK_GL_CALL __stdcall
#else
#define FLIPBOOK_GL_CALL
#endif

namespace flipbook::app {

/// The few GL calls that the program makes itself.
class RawGl {
public:
    explicit RawGl(const Loader& loader)
        : finish_(reinterpret_cast<decltype(finish_)>(loader("glFinish"))),
          scissor_(reinterpret_cast<decltype(scissor_)>(loader("glScissor"))),
          get_string_(reinterpret_cast<decltype(get_string_)>(loader("glGetString"))) {}

    void finish() const { finish_(); }
    void scissor(Rect from_bottom_left) const {
        scissor_(from_bottom_left.x, from_bottom_left.y, from_bottom_left.width, from_bottom_left.height);
    }
    [[nodiscard]] std::string renderer() const { return get_string_(0x1F01); }

private:
    void(FLIPBOOK_GL_CALL* finish_)();
    void(FLIPBOOK_GL_CALL* scissor_)(int, int, int, int);
    const char*(FLIPBOOK_GL_CALL* get_string_)(unsigned);
};

} // namespace flipbook::app
