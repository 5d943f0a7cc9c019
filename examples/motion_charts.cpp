// Draws the manual's two charts, easing.png and emitters.png, into the folder that is given. It needs no window.

#include <flipbook/compose.hpp>
#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <array>
#include <string>

using namespace flipbook;
using namespace std::chrono_literals;

namespace {

constexpr Size page{960, 330};
constexpr Color paper{28, 32, 56};
constexpr Color amber{255, 196, 80};

/// A crowd, and labels over it.
class Chart {
public:
    void label(Vec2 at, const std::string& text) {
        font_.add(labels_, {.position = at, .scale = {2, 2}}, text, {.anchor = {0.5, 0}});
    }
    [[nodiscard]] Sprite dot(Vec2 at) const { return pixel_.sprite({.position = at, .tint = amber}); }
    [[nodiscard]] Crowd& crowd() { return crowd_; }

    /// Like a long exposure, it shows every time from `first` to `last` at once.
    void save(const std::filesystem::path& file, Time first, Time last) {
        target_.clear(paper);
        for (Time now = first; now <= last; now += 4ms) {
            crowd_.draw(ortho(page), now);
        }
        renderer_.draw(labels_, ortho(page), {});
        save_png(target_.read(), file);
    }

private:
    Headless target_{{.size = page}};
    Renderer renderer_{target_.loader()};
    Art pixel_ = renderer_.load(shape_sheet());
    Font font_ = Font::built_in();
    SpriteList labels_;
    Crowd crowd_{renderer_};
};

void chart_easing(const std::filesystem::path& file) {
    constexpr std::array curves{"sine", "quad", "cubic", "back", "elastic", "bounce"};
    constexpr std::array sides{"_in", "_out"};
    Chart chart;
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Vec2 start{25 + 160 * curve, 100 + 170 * side};
            const auto ease = static_cast<Ease>(1 + 3 * curve + side);
            chart.crowd().add(chart.dot(start), {.velocity = {110, 0},
                                                 .offset = {.to = {0, -70}, .duration = 1s, .ease = ease},
                                                 .scale = {.to = {2, 2}}});
            chart.label(start + Vec2{55, 30}, std::string(curves.at(curve)) + sides.at(side));
        }
    }
    chart.save(file, 0s, 1s);
}

void chart_emitters(const std::filesystem::path& file) {
    const std::array shapes{
        std::pair("line", EmitterShape::line({120, 50})), std::pair("box", EmitterShape::box({120, 80})),
        std::pair("circle", EmitterShape::circle(50)), std::pair("ring", EmitterShape::ring(38, 50))};
    Chart chart;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Vec2 middle{120 + 240 * i, 70};
        chart.crowd().add(Emitter{.sprite = chart.dot(middle), .rate = 500, .shape = shapes.at(i).second, .size = 2});
        chart.label(middle + Vec2{0, 60}, shapes.at(i).first);
    }
    for (const bool carries : {false, true}) {
        const Vec2 start{carries ? 420 : 60, 270};
        chart.crowd().add(Emitter{.sprite = chart.dot(start),
                                  .rate = 600,
                                  .speed = {5, 40},
                                  .size = 2,
                                  .opacity_over_life = {1, 0.2F},
                                  .carries_particles = carries,
                                  .motion = {.velocity = {300, -260}, .acceleration = {0, 440}}});
        chart.label({carries ? 720 : 240, 300}, carries ? "carried along" : "left behind");
    }
    chart.save(file, 1s, 1s);
}

} // namespace

int main(int count, char** words) {
    const std::filesystem::path folder = count > 1 ? words[1] : ".";
    chart_easing(folder / "easing.png");
    chart_emitters(folder / "emitters.png");
}
