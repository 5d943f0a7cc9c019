#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <numbers>

namespace flipbook::app {
namespace {

using namespace std::chrono_literals;

constexpr float ground_y = 620;
constexpr float upward = -std::numbers::pi_v<float> / 2;
constexpr Vec2 hearth{330, ground_y + 4};
constexpr Vec2 muzzle{1130, ground_y - 44};
constexpr float muzzle_lean = -0.4F;

Emitter fire(const Art& flame) {
    return {.sprite = flame.sprite({.position = hearth - Vec2{0, 14}, .blend = Blend::additive}),
            .prewarm = true,
            .rate = 70,
            .shape = EmitterShape::box({64, 14}),
            .lifetime = {600ms, 1100ms},
            .speed = {30, 80},
            .direction = {upward - 0.25F, upward + 0.25F},
            .size = {1, 1.7F},
            .gravity = {14, -190},
            .color_over_life = {{255, 214, 110}, {255, 120, 30}, {200, 44, 20}},
            .opacity_over_life = {0, 0.8F, 0.7F, 0.5F, 0},
            .size_over_life = {0.7F, 1, 0.5F},
            .clip = ParticleClip::stretched};
}

Emitter smoke(const Art& clouds) {
    return {.sprite = clouds.sprite({.position = hearth - Vec2{0, 110}}),
            .prewarm = true,
            .rate = 9,
            .shape = EmitterShape::circle(18),
            .lifetime = {3500ms, 5s},
            .speed = {90, 120},
            .direction = {upward - 0.15F, upward + 0.15F},
            .angle = {-3, 3},
            .spin = {-0.5F, 0.5F},
            .gravity = {16, -14},
            .drag = 0.4F,
            .color_over_life = {{150, 110, 100}, {130, 130, 150}, {130, 130, 160}},
            .opacity_over_life = {0, 0.6F, 0.45F, 0.25F, 0},
            .size_over_life = {0.8F, 3.6F},
            .clip = ParticleClip::random_frame};
}

Emitter rain(const Art& streak) {
    // Wide and high enough for a window of any common shape.
    constexpr float top = -500;
    constexpr float speed = 900;
    return {.sprite = streak.sprite({.position = {500, top}, .tint = {170, 195, 255, 110}}),
            .prewarm = true,
            .rate = 500,
            .shape = EmitterShape::line({2400, 0}),
            .lifetime = {from_seconds((ground_y - top) / speed), from_seconds((ground_y + 110 - top) / speed)},
            .speed = speed,
            .direction = -upward - 0.14F,
            .size = {0.4F, 0.8F},
            .faces_travel = true};
}

/// It flies a figure of eight, and leaves its sparks behind.
Emitter sparkler(const Art& streak) {
    return {.sprite = streak.sprite({.position = {670, 300}, .blend = Blend::additive}),
            .prewarm = true,
            .rate = 500,
            .lifetime = {400ms, 1300ms},
            .speed = {20, 210},
            .size = {0.3F, 0.7F},
            .faces_travel = true,
            .gravity = {0, 220},
            .drag = 2.2F,
            .color_over_life = {{255, 255, 235}, {255, 205, 90}, {255, 110, 40}},
            .opacity_over_life = {1, 1, 0},
            .motion = {.offset = {{-130, 0}, {130, 0}, 1600ms, Ease::sine_in_out, Repeat::pingpong},
                       .sway = {{0, -80}, {0, 80}, 800ms, Ease::sine_in_out, Repeat::pingpong, -400ms}}};
}

/// Of any art, which it shrinks or enlarges to a scrap.
Emitter confetti(const Art& art, bool is_white) {
    const Size frame = art.sheet().frames()[0].size;
    const float fitting = (is_white ? 16.0F : 44.0F) / static_cast<float>(std::max(frame.width, frame.height));
    Emitter emitter{.sprite = art.sprite(),
                    .bursts = {{.count = 90}},
                    .lifetime = {1800ms, 3s},
                    .speed = {60, 520},
                    .size = {0.6F * fitting, fitting},
                    .angle = {-3, 3},
                    .spin = {-7, 7},
                    .gravity = {0, 330},
                    .drag = 2.6F,
                    .opacity_over_life = {1, 1, 1, 1, 0},
                    .clip = ParticleClip::staggered};
    if (is_white) {
        emitter.tints = {{255, 84, 112}, {255, 214, 90}, {86, 220, 140}, {84, 190, 255}, {200, 130, 255}};
    }
    return emitter;
}

/// Emitters in one crowd, at a time that the user can stop and drag.
class ParticleShow final : public Scene {
public:
    ParticleShow(const Loader& loader, const Sheet& sheet)
        : set_(loader, "night.png", ground_y), scraps_(set_.renderer().load(sheet)),
          puff_(confetti(scraps_, is_built_in(sheet))) {
        const auto load = [&](const char* name, const SheetOptions& options = {}) {
            return set_.renderer().load(art_sheet(std::string("particles/") + name, options));
        };
        const Art flame = load("flame.png", {.grid = {64, 64}});
        const Art clouds = load("smoke.png", {.grid = {64, 64}});
        const Art streak = load("streak.png");
        const Art logs = load("campfire.png");
        const Art popper = load("popper.png", {.anchor = Vec2{0.5F, 0.2F}});
        Emitter volleys = puff_.at(muzzle, {});
        volleys.prewarm = true;
        volleys.bursts = {{.count = 220, .delay = 1500ms, .every = 2s}};
        volleys.speed = {350, 1500};
        volleys.direction = {upward + muzzle_lean - 0.25F, upward + muzzle_lean + 0.25F};

        crowd_.set_history(timeline_length);
        crowd_.add(smoke(clouds));
        crowd_.add(logs.sprite({.position = hearth}));
        crowd_.add(fire(flame));
        crowd_.add(sparkler(streak));
        crowd_.add(popper.sprite({.position = muzzle, .rotation = muzzle_lean}),
                   {.scale = {{1.3F, 0.7F}, {1, 1}, 2s, Ease::elastic_out, Repeat::loop, -500ms}});
        crowd_.add(volleys);
        crowd_.add(rain(streak));
    }

    void handle(const Input& input, const Moment& moment) override {
        if (input.kind == Input::click) {
            crowd_.add(puff_.at(Set::camera(moment.size).to_world(input.at), shown_));
        } else if (input.pressed(GLFW_KEY_SPACE)) {
            is_paused_ = !is_paused_;
        }
    }

    void update(const Moment& moment) override {
        constexpr int scrubbing_pace = 2;
        const Time passed = moment.now - std::exchange(clock_, moment.now);
        const auto scrubbed = static_cast<int>(moment.keys.direction().x);
        show(shown_ + passed * (scrubbed != 0 ? scrubbed * scrubbing_pace : is_paused_ || is_dragged_ ? 0 : 1));
    }

    DrawStats draw(const Moment& moment) override {
        set_.draw_backdrop(moment);
        return stats_ = crowd_.draw(Set::camera(moment.size), shown_, moment.suited({.filter = Filter::linear}));
    }

    void panel(const Moment& /*moment*/) override {
        // From the timeline's first moment, since a float is too coarse for a clock that has run for hours.
        float along = to_seconds(shown_ - earliest());
        const std::string label = fmt::format("{:.2f} s", to_seconds(shown_));
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 19);
        if (ImGui::SliderFloat("##time", &along, 0, to_seconds(timeline_length), label.c_str(),
                               ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
            show(earliest() + from_seconds(along));
        }
        is_dragged_ = ImGui::IsItemActive();
        ImGui::Checkbox("Paused", &is_paused_);
        ImGui::Text("Draw calls: %d. Bytes sent: %zu.", stats_.draw_calls, stats_.upload_bytes);
        ImGui::Separator();
        list_controls({{"Left, Right", "rewind, wind on"}, {"Space", "pause"}, {"Click", "throw confetti"}});
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        return {{"seconds", std::chrono::duration<double>(shown_).count()}, {"sprites", figure(crowd_.size())}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return scraps_.sheet(); }

private:
    static constexpr Time timeline_length = 20s;

    static bool is_built_in(const Sheet& sheet) { return sheet.image(0) == particles_sheet({}).image(0); }
    [[nodiscard]] Time earliest() const { return latest_ - timeline_length; }
    void show(Time time) {
        shown_ = std::max(time, earliest());
        latest_ = std::max(latest_, shown_);
    }

    Set set_;
    Art scraps_;
    Emitter puff_;
    Crowd crowd_{set_.renderer()};
    Time clock_{};
    Time shown_{};
    /// Where the timeline ends: the furthest that was shown, or its own length.
    Time latest_ = timeline_length;
    bool is_paused_ = false;
    bool is_dragged_ = false;
    DrawStats stats_{};
};

} // namespace

Sheet particles_sheet(const SheetArguments& arguments) {
    return open_sheet_or(arguments, "particles/confetti.png",
                         {.grid = {.columns = 8}, .frame_time = FrameTime::ms(50)});
}

std::unique_ptr<Scene> particles_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<ParticleShow>(loader, sheet);
}

} // namespace flipbook::app
