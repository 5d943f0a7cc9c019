#pragma once

#include <flipbook/renderer.hpp>

#if defined(_WIN32) && !defined(_WIN64)
#define FLIPBOOK_GL_CALL __stdcall
#else
#define FLIPBOOK_GL_CALL
#endif

namespace flipbook::app {

template <class Signature> class GlFunction;

template <class Result, class... Arguments> class GlFunction<Result(Arguments...)> {
public:
    GlFunction(const Loader& loader, const char* name) : call_(reinterpret_cast<decltype(call_)>(loader(name))) {}
    Result operator()(Arguments... arguments) const { return call_(arguments...); }

private:
    Result(FLIPBOOK_GL_CALL* call_)(Arguments...);
};

/// The few GL calls that the program makes itself.
class RawGl {
public:
    explicit RawGl(const Loader& loader) : scissor_(loader, "glScissor"), get_string_(loader, "glGetString") {}

    void scissor(Rect from_bottom_left) const {
        scissor_(from_bottom_left.x, from_bottom_left.y, from_bottom_left.width, from_bottom_left.height);
    }
    [[nodiscard]] std::string renderer() const { return get_string_(0x1F01); }
    [[nodiscard]] std::string version() const { return get_string_(0x1F02); }
    [[nodiscard]] bool is_es() const { return version().starts_with("OpenGL ES"); }

private:
    GlFunction<void(int, int, int, int)> scissor_;
    GlFunction<const char*(unsigned)> get_string_;
};

} // namespace flipbook::app
