// flipbook's side of the benchmark, with the public API only.

#include <flipbook/flipbook.hpp>

#include <GLES3/gl3.h>
#include <emscripten/bind.h>
#include <emscripten/html5.h>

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
        const Sprite dog{.sheet = id_,
                         .playback = sheet_.play(row, -milliseconds(played_ms), {.max_frame = frames - 1}),
                         .position = {x, y},
                         .scale = {scale_x, scale_y}};
        positions_.push_back(dog.position);
        if (resident) {
            crowd_.add(dog);
        } else {
            sprites_.push_back(dog);
        }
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
        .function("positions", &Herd::positions)
        .function("draw", &Herd::draw);
}
