#pragma once

// Needs the CMake target flipbook::window.

#include <flipbook/renderer.hpp>

#include <memory>
#include <string>

struct GLFWwindow;

namespace flipbook {

/// How a window opens.
struct WindowOptions {
    /// In UTF-8.
    std::string title = "flipbook";
    /// In screen units; on a HiDPI display there are more pixels than that.
    Size size{1280, 720};
    /// What each frame is cleared to.
    Color background{32, 36, 44, 255};
    /// Whether each frame waits for the monitor.
    bool vsync = true;
    /// Adds one of 24 bits, which each frame clears to 1.
    bool depth_buffer = false;
};

/// A GLFW window with a current OpenGL 3.3 core context, or failing that OpenGL ES 3.0. Use it on the main thread.
/// For input, include <GLFW/glfw3.h> and set callbacks on `handle()`.
class FLIPBOOK_WINDOW_API Window {
public:
    /// Throws `no_context` if there is no display or no such context.
    explicit Window(const WindowOptions& options = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Shows the last frame, runs the input callbacks and clears. False once the window is closed.
    bool next_frame();
    /// The time from the first frame to this one.
    [[nodiscard]] Time now() const;
    /// In pixels.
    [[nodiscard]] Size size() const;
    /// Turns a cursor position, as GLFW reports it, into pixels.
    [[nodiscard]] Vec2 to_pixels(Vec2 cursor) const;
    /// What has been drawn since `next_frame`.
    [[nodiscard]] Image read() const;
    /// For making a `Renderer`.
    [[nodiscard]] Loader loader() const;
    /// Its user pointer and all its callbacks are the host's to set.
    [[nodiscard]] GLFWwindow* handle() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// How a context with nothing on screen is made.
struct HeadlessOptions {
    /// Of its target, in pixels.
    Size size{1280, 720};
    /// OpenGL ES 3.0 in place of OpenGL 3.3 core.
    bool gles = false;
    /// Adds one of 24 bits, which `clear` sets to 1.
    bool depth_buffer = false;
};

/// A current context and an offscreen target. On Linux it needs no display, and prefers a GPU. On Windows and macOS
/// it opens a hidden window, so use it on the main thread there.
class FLIPBOOK_WINDOW_API Headless {
public:
    /// Throws `no_context` if there is no such context.
    explicit Headless(const HeadlessOptions& options = {});
    Headless(Headless&& other) noexcept;
    Headless& operator=(Headless&& other) noexcept;
    ~Headless();

    /// Makes the context current again, with its target bound and its viewport whole.
    void make_current();
    /// Fills the target.
    void clear(Color color = {0, 0, 0, 0});
    /// In pixels.
    [[nodiscard]] Size size() const;
    /// What has been drawn. It waits for the GPU.
    [[nodiscard]] Image read() const;
    /// For making a `Renderer`.
    [[nodiscard]] Loader loader() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace flipbook
