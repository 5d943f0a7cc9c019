#include "app/stage/play.hpp"

#include "app/progress.hpp"
#include "app/stage/capture.hpp"
#include "app/stage/frame_timer.hpp"
#include "app/stage/gui.hpp"
#include "app/stage/imgui_versions.hpp"
#include "app/stage/raw_gl.hpp"

namespace flipbook::app {
namespace {

constexpr Color grass{116, 178, 96, 255};
constexpr int headless_frames = 60;

/// The current scene and its clock.
class Stage {
public:
    Stage(const std::vector<Show>& shows, std::size_t first, const RunArguments& run, const Loader& loader)
        : shows_(shows), current_(first), run_(run), loader_(loader), gl_(loader),
          timer_(loader, run.until_done || !(run.json || run.headless)), scene_(shows[first].open(loader)),
          capture_(run, scene_->sheet().files()) {}

    [[nodiscard]] const std::string& name() const { return shows_[current_].name; }
    [[nodiscard]] bool wants_frame(std::int64_t frame, std::optional<int> most) const {
        return run_.until_done ? !scene_->is_done() : !most || frame < *most;
    }

    void begin_frame(Time clock, Size size) {
        clock_ = clock;
        const Time before = std::exchange(moment_.now, clock - opened_at_);
        // After a stall, characters lose time rather than leap.
        moment_.seconds = std::min(std::chrono::duration<float>(moment_.now - before).count(), 0.25F);
        moment_.size = size;
    }

    void handle(const Input& input) {
        moment_.keys.note(input);
        if (!input.pressed(GLFW_KEY_TAB) || shows_.size() == 1 || (input.modifiers & GLFW_MOD_ALT) != 0) {
            scene_->handle(input, moment_);
            return;
        }
        current_ = (current_ + ((input.modifiers & GLFW_MOD_SHIFT) != 0 ? shows_.size() - 1 : 1)) % shows_.size();
        scene_ = shows_[current_].open(loader_);
        opened_at_ = clock_;
        moment_.now = {};
        moment_.seconds = 0;
    }

    template <class Surface, class Clear> void draw(const Surface& surface, Clear clear) {
        if (moment_.size.width <= 0 || moment_.size.height <= 0) {
            return;
        }
        scene_->update(moment_);
        const FrameTimes times = timer_.time(clear, [&] { stats_ = scene_->draw(moment_); });
        scene_->timed(times);
        if (run_.json) {
            capture_.add_times(times);
        }
        if (capture_.wants_frame(clock_)) {
            capture_.add_frame(surface.read(), clock_);
        }
    }

    void panel() {
        ImGui::SetNextWindowPos({12, 12});
        ImGui::Begin("panel", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
        ImGui::TextColored(ImGui::GetStyle().Colors[ImGuiCol_CheckMark], "flipbook: %s", name().c_str());
        // Tab changes the scene. ImGui would also take it to a slider, which would then swallow every key.
        push_no_tab_stop();
        scene_->panel(moment_);
        pop_no_tab_stop();
        if (shows_.size() > 1) {
            list_controls({{"Tab", "next scene"}});
        }
        list_controls({{"Escape", "quit"}});
        ImGui::End();
    }

    template <class Surface> void finish(const Surface& surface) {
        Report report{{"renderer", gl_.renderer()}, {"scene", name()}};
        const Report own = scene_->report(moment_);
        report.insert(report.end(), own.begin(), own.end());
        report.emplace_back("drawn", figure(stats_.drawn));
        report.emplace_back("draw_calls", figure(stats_.draw_calls));
        report.emplace_back("upload_bytes", figure(stats_.upload_bytes));
        capture_.finish(run_.screenshot.empty() ? Image{} : surface.read(), report);
    }

private:
    const std::vector<Show>& shows_;
    std::size_t current_;
    const RunArguments& run_;
    Loader loader_;
    RawGl gl_;
    FrameTimer timer_;
    std::unique_ptr<Scene> scene_;
    Capture capture_;
    Moment moment_;
    Time clock_{};
    Time opened_at_{};
    DrawStats stats_{};
};

void play_headless(const std::vector<Show>& shows, std::size_t first, const RunArguments& run) {
    Headless target({.size = run.size, .depth_buffer = run.depth_buffer});
    Stage stage(shows, first, run, target.loader());
    const int frames = run.frames.value_or(headless_frames);
    Progress progress;
    for (int frame = 0; stage.wants_frame(frame, frames); ++frame) {
        stage.begin_frame(tick_time(frame), run.size);
        stage.draw(target, [&] { target.clear(grass); });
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
    Stage stage(shows, first, run, window.loader());
    bool open = true;
    for (std::int64_t frame = 0; open && stage.wants_frame(frame, run.frames); ++frame) {
        open = window.next_frame();
        stage.begin_frame(run.frames ? tick_time(frame) : window.now(), window.size());
        for (const Input& input : gui.begin_frame()) {
            open &= !input.pressed(GLFW_KEY_ESCAPE);
            stage.handle(input);
        }
        if (std::exchange(name, stage.name()) != stage.name()) {
            glfwSetWindowTitle(window.handle(), ("flipbook: " + name).c_str());
        }
        stage.draw(window, [] {}); // The window has queued its own clear.
        stage.panel();
        Gui::end_frame();
    }
    stage.finish(window);
}

} // namespace

void play(const std::vector<Show>& shows, std::size_t first, const RunArguments& run) {
    (run.headless ? play_headless : play_in_window)(shows, first, run);
}

} // namespace flipbook::app
