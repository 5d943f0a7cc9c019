#include "apps/shell/stage/play.hpp"

#include "apps/shell/stage/capture.hpp"
#include "apps/shell/stage/frame_timer.hpp"
#include "apps/shell/stage/gui.hpp"
#include "apps/shell/text.hpp"

namespace flipbook::app {
namespace {

constexpr int headless_frames = 60;

/// A stage whose frames are timed and captured.
class Performance : public Stage {
public:
    Performance(const std::vector<Show>& shows, std::size_t first, const RunArguments& run, const Loader& loader)
        : Stage(shows, first, loader), run_(run), timer_(loader, run.until_done || !(run.json || run.headless)),
          capture_(run, scene().files()) {}

    [[nodiscard]] bool wants_frame(std::int64_t frame, std::optional<int> most) {
        return run_.until_done ? !scene().is_done() : !most || frame < *most;
    }

    template <class Surface, class Clear> void draw_on(const Surface& surface, Clear clear) {
        const std::optional<FrameTimes> times = draw([&](const auto& drawing) { return timer_.time(clear, drawing); });
        if (times && run_.json) {
            capture_.add_times(*times);
        }
        if (times && capture_.wants_frame(clock())) {
            capture_.add_frame(surface.read(), clock());
        }
    }

    template <class Surface> void finish(const Surface& surface) {
        capture_.finish(run_.screenshot.empty() ? Image{} : surface.read(), report());
    }

private:
    const RunArguments& run_;
    FrameTimer timer_;
    Capture capture_;
};

void play_headless(const std::vector<Show>& shows, std::size_t first, const RunArguments& run) {
    Headless target({.size = run.size, .depth_buffer = run.depth_buffer});
    Performance stage(shows, first, run, target.loader());
    const int frames = run.frames.value_or(headless_frames);
    Progress progress;
    for (int frame = 0; stage.wants_frame(frame, frames); ++frame) {
        stage.begin_frame(tick_time(frame), run.size);
        stage.draw_on(target, [&] { target.clear(grass); });
        if (!run.until_done) {
            progress.report("drawing frames", frame + 1, frames);
        }
    }
    stage.finish(target);
}

void play_in_window(const std::vector<Show>& shows, std::size_t first, const RunArguments& run) {
    std::string name = shows[first].name;
    Window window({.title = "flipbook: " + name,
                   .size = run.size,
                   .background = grass,
                   .vsync = !run.no_vsync,
                   .depth_buffer = run.depth_buffer});
    Gui gui(window);
    Performance stage(shows, first, run, window.loader());
    bool open = true;
    for (std::int64_t frame = 0; open && stage.wants_frame(frame, run.frames); ++frame) {
        open = window.next_frame();
        stage.begin_frame(run.frames ? tick_time(frame) : window.now(), window.size());
        for (const Input& input : gui.begin_frame()) {
            open &= !input.pressed(GLFW_KEY_ESCAPE) || stage.scene().takes_text();
            stage.handle(input);
        }
        if (std::exchange(name, stage.name()) != stage.name()) {
            glfwSetWindowTitle(window.handle(), ("flipbook: " + name).c_str());
        }
        stage.draw_on(window, [] {}); // The window has queued its own clear.
        stage.panel({{"Escape", "quit"}});
        Gui::end_frame();
    }
    stage.finish(window);
}

} // namespace

void play(const std::vector<Show>& shows, std::size_t first, const RunArguments& run) {
    (run.headless ? play_headless : play_in_window)(shows, first, run);
}

} // namespace flipbook::app
