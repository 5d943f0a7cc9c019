#include "apps/editor/window/editor_window.hpp"
#include "apps/shell/stage/capture.hpp"
#include "apps/shell/stage/gui.hpp"

#include <imgui.h>

namespace flipbook::app {
namespace {

constexpr std::chrono::duration<double> watch_interval{0.25};
/// ImGui takes a few frames to settle after any change.
constexpr int settling_frames = 4;

/// GLFW names keys by their places on a US keyboard, but Ctrl+Z belongs on the key that says Z.
Input with_printed_letter(Input input) {
    const bool is_key = input.kind == Input::key_down || input.kind == Input::key_repeat;
    const char* name = is_key && input.key != GLFW_KEY_UNKNOWN ? glfwGetKeyName(input.key, 0) : nullptr;
    if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') {
        input.key = GLFW_KEY_A + (name[0] - 'a');
    }
    return input;
}

} // namespace

void view(const SheetArguments& sheet, const RunArguments& run) {
    std::string title = "flipbook: view";
    Window window({.title = title, .size = run.size});
    Gui gui(window);
    EditorWindow editor(window.loader(), recovery_folder());
    if (!sheet.paths.empty()) {
        editor.open(sheet);
    } else if (!run.frames) {
        editor.open_what_was_left();
    }
    // A script that asks for a number of frames cannot read the window.
    if (run.frames && !editor.error().empty()) {
        fail(ErrorCode::unreadable_file, editor.error());
    }
    Capture capture(run, editor.files());
    int frames_owed = settling_frames;
    Time last{};
    Time last_watch{};
    bool slept = false;
    for (std::int64_t frame = 0; !editor.done() && (!run.frames || frame < *run.frames); ++frame) {
        window.next_frame();
        const Time now = run.frames ? tick_time(frame) : window.now();
        const Time elapsed = std::exchange(slept, false) ? Time{} : now - last;
        last = now;
        bool changed = gui.take_stirred();
        if (now - last_watch >= watch_interval) {
            last_watch = now;
            changed |= editor.poll();
        }
        while (!changed && frames_owed == 0 && !editor.moves() && !run.frames && !ImGui::IsAnyMouseDown()) {
            glfwWaitEventsTimeout(watch_interval.count());
            changed = gui.take_stirred() || editor.poll();
            slept = true;
        }
        frames_owed = changed ? settling_frames : std::max(frames_owed - 1, 0);
        if (glfwWindowShouldClose(window.handle()) == GLFW_TRUE) {
            glfwSetWindowShouldClose(window.handle(), GLFW_FALSE);
            editor.ask_to_quit();
        }
        if (std::vector<Path> paths = gui.take_dropped(); !paths.empty()) {
            editor.open({std::move(paths)});
        }
        for (const Input& input : gui.begin_frame()) {
            editor.handle(with_printed_letter(input));
        }
        editor.frame(elapsed);
        Gui::end_frame();
        if (std::exchange(title, editor.title()) != editor.title()) {
            glfwSetWindowTitle(window.handle(), title.c_str());
        }
    }
    capture.finish(run.screenshot.empty() ? Image{} : window.read(), {});
}

} // namespace flipbook::app
