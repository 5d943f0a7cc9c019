#include "dogs.hpp"
#include "gl/device.hpp"
#include "measures.hpp"
#include "timing.hpp"
#include "workload.hpp"

#include <flipbook/window.hpp>

namespace flipbook::bench {
namespace {

struct Cliff {
    const char* name;
    bool hidden_tint = false;
    Filter filter = Filter::nearest;
    float turn = 0;
    bool depth_tested = false;
    bool srgb = false;
    int samples = 0;
};

constexpr std::array<Cliff, 7> cliffs{{{"Default"},
                                       {.name = "One hidden tinted dog", .hidden_tint = true},
                                       {.name = "`pixel_art`", .filter = Filter::pixel_art},
                                       {.name = "Turned camera", .turn = 0.1F},
                                       {.name = "Depth test", .depth_tested = true},
                                       {.name = "sRGB target", .srgb = true},
                                       {.name = "4× multisampling", .samples = 4}}};

/// 0 where the usual target will do.
GLuint framebuffer_for(const detail::Device& gl, const Cliff& cliff) {
    if (!cliff.depth_tested && !cliff.srgb && cliff.samples == 0) {
        return 0;
    }
    GLuint framebuffer = 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const auto attach = [&](GLenum attachment, GLenum format) {
        GLuint buffer = 0;
        gl.GenRenderbuffers(1, &buffer);
        gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, cliff.samples, format, screen.width, screen.height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(GL_COLOR_ATTACHMENT0, cliff.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    if (cliff.depth_tested) {
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }
    return framebuffer;
}

} // namespace

Table measure_cliffs(const Sheet& sheet) {
    Headless target;
    const detail::Device gl(target.loader());
    Renderer renderer(target.loader(), {.path = RenderPath::software});
    Dogs dogs(sheet, 5000, 1);
    dogs.join(renderer);
    dogs.sprites[0].position = dogs.camera.center;
    Table table{"5,000 dogs on the software path", {{"Setting", "ms", "Default frames", "Drawn"}}};
    for (const Cliff& cliff : cliffs) {
        const GLuint own_framebuffer = framebuffer_for(gl, cliff);
        std::size_t drawn = 0;
        const auto frame_ms = [&](const Cliff& setting, GLuint framebuffer, int tick) {
            target.make_current();
            if (framebuffer != 0) {
                gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
            }
            (setting.depth_tested ? gl.Enable : gl.Disable)(GL_DEPTH_TEST);
            (setting.srgb ? gl.Enable : gl.Disable)(GL_FRAMEBUFFER_SRGB);
            dogs.sprites[0].tint.g = setting.hidden_tint ? 0 : 255;
            dogs.camera.rotation = setting.turn;
            return time_of([&] {
                gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
                drawn = renderer.draw(dogs.sprites, dogs.camera.matrix(), tick_time(tick), {setting.filter}).drawn;
                gl.Finish();
            });
        };
        std::vector<double> times;
        std::vector<double> ratios;
        for (int tick = 0; tick < 21; ++tick) {
            dogs.shuffle();
            const double usual = frame_ms(cliffs[0], 0, tick);
            times.push_back(frame_ms(cliff, own_framebuffer, tick));
            ratios.push_back(times.back() / usual);
        }
        table.rows.push_back({cliff.name, number(median_of(times)), number(median_of(ratios)), std::to_string(drawn)});
    }
    return table;
}

} // namespace flipbook::bench
