// flipbook's side of the benchmark, with the public API only.

#include <flipbook/flipbook.hpp>

#include <GLES3/gl3.h>
#include <emscripten/bind.h>
#include <emscripten/html5.h>

#include <cmath>

namespace {

using namespace flipbook;
using std::chrono::milliseconds;

Loader new_context() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    return emscripten_webgl_get_proc_address;
}

Tween<Vec2, 0> crossing(Vec2 axis, float at, double speed, int length) {
    const auto from = static_cast<float>(speed > 0 ? 0 : length);
    return {.from = axis * (from - at),
            .to = axis * (static_cast<float>(length) - from - at),
            .duration = from_seconds(length / std::abs(speed)),
            .repeat = Repeat::loop,
            .delay = from_seconds((from - at) / speed)};
}

class Herd {
public:
    Herd(int cell_width, int cell_height, double frame_ms, int backdrop, bool restores_state)
        : sheet_(Sheet::load("dog.png", {.grid = {cell_width, cell_height}, .fps = 1000 / frame_ms})),
          id_(renderer_.upload(sheet_)) {
        emscripten_get_canvas_element_size("#canvas", &screen_.width, &screen_.height);
        const auto level = [&](int shift) { return static_cast<float>((backdrop >> shift) & 255) / 255; };
        glClearColor(level(16), level(8), level(0), 1);
        if (!restores_state) {
            options_ = {.restore_state = false, .target = DrawTarget{.viewport = screen_}};
        }
    }

    void add(float x, float y, float scale_x, float scale_y, int row, int frames, int played_ms, bool resident) {
        const Sprite dog = dog_at({x, y}, {scale_x, scale_y}, row, frames, played_ms);
        positions_.push_back(dog.position);
        if (resident) {
            crowd_.add(dog);
        } else {
            sprites_.push_back(dog);
        }
    }

    /// It goes `dx` and `dy` in a second, and wraps round the screen.
    void add_on_path(float x, float y, float scale_x, float scale_y, int row, int frames, int played_ms, double dx,
                     double dy) {
        crowd_.add(dog_at({x, y}, {scale_x, scale_y}, row, frames, played_ms),
                   {.offset = crossing({1, 0}, x, dx, screen_.width), .sway = crossing({0, 1}, y, dy, screen_.height)});
    }

    emscripten::val positions() {
        return emscripten::val(emscripten::typed_memory_view(2 * positions_.size(), &positions_[0].x));
    }

    void draw(int now_ms, bool moved) {
        glClear(GL_COLOR_BUFFER_BIT);
        if (sprites_.empty()) {
            if (moved) {
                crowd_.set_positions(positions_);
            }
            crowd_.draw(ortho(screen_), milliseconds(now_ms), options_);
            return;
        }
        for (std::size_t i = 0; moved && i < sprites_.size(); ++i) {
            sprites_[i].position = positions_[i];
        }
        renderer_.draw(sprites_, ortho(screen_), milliseconds(now_ms), options_);
    }

private:
    [[nodiscard]] Sprite dog_at(Vec2 position, Vec2 scale, int row, int frames, int played_ms) const {
        return {id_, sheet_.play(row, -milliseconds(played_ms), {.max_frame = frames - 1}), position, scale};
    }

    /// The path that a GPU takes by default, even where SwiftShader stands in for one.
    Renderer renderer_{new_context(), {.path = RenderPath::gpu}};
    Sheet sheet_;
    SheetId id_;
    Crowd crowd_{renderer_};
    std::vector<Sprite> sprites_;
    std::vector<Vec2> positions_;
    Size screen_;
    DrawOptions options_;
};

} // namespace

EMSCRIPTEN_BINDINGS(herd) {
    emscripten::class_<Herd>("Herd")
        .constructor<int, int, double, int, bool>()
        .function("add", &Herd::add)
        .function("addOnPath", &Herd::add_on_path)
        .function("positions", &Herd::positions)
        .function("draw", &Herd::draw);
}
