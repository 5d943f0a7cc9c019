// What the page's script calls. A call that can fail returns the message, and otherwise an empty string.

#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/stress/stress.hpp"
#include "apps/demo/web/canvas_gui.hpp"
#include "apps/shell/stage/frame_timer.hpp"

#include <GLES3/gl3.h>
#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include <cmath>

namespace flipbook::app {
namespace {

template <class Action> std::string failure_of(Action action) {
    try {
        action();
        return {};
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& error) {
        return error.what();
    }
}

void make_context() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.antialias = false;
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    if (const auto context = emscripten_webgl_create_context("#canvas", &attributes)) {
        emscripten_webgl_make_context_current(context);
    } else {
        fail(ErrorCode::no_context, "the browser gave no WebGL 2 context");
    }
}

void clear(Size size) {
    const auto part = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    glViewport(0, 0, size.width, size.height);
    glClearColor(part(grass.r), part(grass.g), part(grass.b), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

class Page {
public:
    std::string start(const std::string& scene, bool resident, bool has_keyboard) {
        return failure_of([&] {
            stress_->arguments.resident = resident;
            make_context();
            std::vector<Show> shows = shows_with({}, {});
            const std::size_t first = index_of(shows, scene);
            stage_.emplace(std::move(shows), first, loader_);
            stage_->suit_a_page(has_keyboard);
        });
    }

    [[nodiscard]] int count() const { return stress_->arguments.count; }
    std::string set_count(const std::string& typed) {
        const std::optional<int> count = count_in(typed);
        stress_->arguments.count = count.value_or(stress_->arguments.count);
        return count ? "" : message("The number of dogs must be like 50000 or 50,000, not \"", typed, "\".");
    }

    std::string open(const std::string& scene) {
        return failure_of([&] { stage_->open(scene); });
    }

    /// Opens a scene with the files at `paths`, or with none its own art. With no size of a frame, a plain image is cut
    /// by guesswork.
    std::string open_sheet(const std::string& scene, const emscripten::val& paths, int frame_width, int frame_height) {
        return failure_of([&] {
            SheetArguments sheet;
            const auto names = emscripten::vecFromJSArray<std::string>(paths);
            std::transform(names.begin(), names.end(), std::back_inserter(sheet.paths), path_from);
            if (frame_width > 0 && !sheet.paths.empty()) {
                sheet.options.grid = {frame_width, frame_height};
            } else if (sheet.paths.size() == 1 && Sheet::load(sheet.paths[0]).frames().size() == 1) {
                sheet.options.guess_grid = true;
            }
            const std::vector<Show> shows = shows_with(scene, sheet);
            stage_->open(shows[index_of(shows, scene)]);
        });
    }

    std::string frame(double clock_ms, int width, int height, float pixel_ratio, bool with_panel) {
        const Time clock{std::llround(clock_ms * 1000)};
        const double frame_ms = std::chrono::duration<double, std::milli>(clock - stage_->clock()).count();
        if (!gui_ || gui_->pixel_ratio() != pixel_ratio) {
            gui_.emplace(pixel_ratio);
        }
        const std::vector<Input> inputs = gui_->begin_frame({width, height}, static_cast<float>(frame_ms / 1000));
        std::string failure = failure_of([&] {
            stage_->begin_frame(clock, {width, height});
            for (const Input& input : inputs) {
                stage_->handle(input);
            }
            // A browser lets nothing wait for the GPU.
            stage_->draw([&](const auto& drawing) {
                clear({width, height});
                const auto cleared = Clock::now();
                drawing();
                return FrameTimes{.frame_ms = frame_ms, .cpu_ms = milliseconds_since(cleared)};
            });
        });
        if (with_panel && failure.empty()) {
            stage_->panel({{"Escape", "leave the canvas"}});
        }
        CanvasGui::end_frame();
        return failure;
    }

    /// Now is the time to drop ImGui's objects: the restored context would complain of them.
    void lose_context() {
        stage_->handle({Input::focus_lost});
        gui_.reset();
    }

    std::string restore_context() {
        return failure_of([&] { stage_->scene().renderer().restore(loader_); });
    }

    [[nodiscard]] std::string scene() const { return stage_->name(); }
    [[nodiscard]] std::string report() const { return to_json(stage_->report()); }

    bool key(const std::string& code, bool down, bool repeat, bool shift) {
        return gui_ && gui_->key(code, repeat ? Input::key_repeat : down ? Input::key_down : Input::key_up, shift);
    }
    /// Input that comes before the first frame, or while the context is lost, is dropped.
    template <auto Event, class... Arguments> void tell_gui(Arguments... arguments) {
        if (gui_) {
            ((*gui_).*Event)(arguments...);
        }
    }

private:
    [[nodiscard]] std::vector<Show> shows_with(const std::string& scene, const SheetArguments& sheet) const {
        std::vector<Show> shows = demo_shows(scene, sheet);
        const std::optional<Sheet> own = scene == "stress" ? std::optional(dog_sheet(sheet)) : std::nullopt;
        shows.push_back({"stress", [own, settings = stress_](const Loader& loader) {
                             const RunArguments run{.no_vsync = true, .depth_buffer = true};
                             return stress_show(own ? *own : dog_sheet({}), settings, run, nullptr).open(loader);
                         }});
        return shows;
    }

    Loader loader_{emscripten_webgl_get_proc_address};
    std::shared_ptr<StressSettings> stress_ = std::make_shared<StressSettings>();
    std::optional<Stage> stage_;
    std::optional<CanvasGui> gui_;
};

} // namespace

EMSCRIPTEN_BINDINGS(page) {
    emscripten::value_array<Vec2>("Vec2").element(&Vec2::x).element(&Vec2::y);
    emscripten::class_<Page>("Page")
        .constructor()
        .function("start", &Page::start)
        .function("count", &Page::count)
        .function("setCount", &Page::set_count)
        .function("open", &Page::open)
        .function("openSheet", &Page::open_sheet)
        .function("frame", &Page::frame)
        .function("loseContext", &Page::lose_context)
        .function("restoreContext", &Page::restore_context)
        .function("scene", &Page::scene)
        .function("report", &Page::report)
        .function("key", &Page::key)
        .function("type", &Page::tell_gui<&CanvasGui::type, int>)
        .function("press", &Page::tell_gui<&CanvasGui::press, Vec2, bool>)
        .function("move", &Page::tell_gui<&CanvasGui::move, Vec2>)
        .function("release", &Page::tell_gui<&CanvasGui::release, bool>)
        .function("wheel", &Page::tell_gui<&CanvasGui::wheel, Vec2, float>)
        .function("loseFocus", &Page::tell_gui<&CanvasGui::lose_focus>);
}

} // namespace flipbook::app
