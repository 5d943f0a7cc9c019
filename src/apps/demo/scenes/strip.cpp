#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

class Strip final : public Scene {
public:
    Strip(const Loader& loader, const Sheet& sheet)
        : set_(loader, "meadow.png", 330), art_(set_.renderer().load(sheet)),
          paint_(set_.renderer().load(Sheet::from_image(Image({paint_side, paint_side}, {255, 255, 255, 255})))) {
        const Clip& clip = sheet.clips()[0];
        ticks_ = std::clamp(static_cast<int>(std::lround(clip.durations[0].milliseconds() * 0.06)), 1, most_ticks);
        cell_ = {sheet.frames()[clip.frames[0]].size.width, sheet.frames()[clip.frames[0]].size.height};
        const float scale = 260 / std::max(cell_.x, cell_.y);
        runner_ = art_.sprite({.playback = sheet.play(0, {}, {.repeat = 0}),
                               .position = {Set::middle.x, ground - feet_of(sheet, 0) * scale},
                               .scale = {scale, scale}});
    }

    void handle(const Input& input, const Moment& moment) override {
        const int change = input.typed(GLFW_KEY_RIGHT) ? 1 : input.typed(GLFW_KEY_LEFT) ? -1 : 0;
        if (change != 0) {
            set_ticks(ticks_ + change, moment.now);
        }
    }

    void update(const Moment& moment) override {
        const Clip& clip = sheet().clips()[0];
        const auto count = static_cast<float>(clip.frames.size());
        const float scale = std::min(1180 / (count * cell_.x), 160 / cell_.y);
        const Vec2 cell = cell_ * scale;
        const auto centre = [&](int place) {
            return Vec2{Set::middle.x + (static_cast<float>(place) + 0.5F - count / 2) * cell.x, 604};
        };
        const Vec2 current = centre(sheet().pose(runner_.playback, moment.now).frame_x);
        cast_ = {set_.shadow({Set::middle.x, ground - 4}, 150), runner_,
                 block({Set::middle.x, current.y}, {cell.x * count + 32, cell.y + 32}, {28, 31, 38, 235}),
                 block(current, cell + Vec2{8, 8}, {255, 184, 77, 255}), block(current, cell, {68, 76, 94, 255})};
        for (int place = 0; place < std::ssize(clip.frames); ++place) {
            const Vec2 pivot = sheet().frames()[clip.frames[place]].pivot;
            cast_.push_back({.sheet = runner_.sheet,
                             .playback = sheet().hold(clip.frames[place]),
                             .position = centre(place) + (pivot - cell_ * 0.5F) * scale,
                             .scale = {scale, scale}});
        }
    }

    DrawStats draw(const Moment& moment) override { return set_.draw(cast_, moment); }

    void panel(const Moment& moment) override {
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 15);
        if (int ticks = ticks_;
            ImGui::SliderInt("##ticks", &ticks, 1, most_ticks, ticks == 1 ? "%d tick a frame" : "%d ticks a frame")) {
            set_ticks(ticks, moment.now);
        }
        ImGui::Text("frameX %d, %.1f frames a second", sheet().pose(runner_.playback, moment.now).frame_x,
                    60.0 / ticks_);
        ImGui::Separator();
        list_controls({{"Left, Right", "fewer, more ticks"}});
    }

    [[nodiscard]] Report report(const Moment& moment) const override {
        return {{"frame_x", figure(sheet().pose(runner_.playback, moment.now).frame_x)},
                {"frame_width", cell_.x},
                {"ticks", figure(ticks_)}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return art_.sheet(); }

private:
    static constexpr int most_ticks = 30;
    /// Large, so that the filter's soft edge is thin.
    static constexpr int paint_side = 512;
    static constexpr float ground = 440;

    [[nodiscard]] Sprite block(Vec2 centre, Vec2 size, Color color) const {
        return paint_.sprite({.position = centre, .scale = size / paint_side, .tint = color});
    }

    /// Retimes the clip itself, since a speed such as 5/7 would not be exact.
    void set_ticks(int ticks, Time now) {
        ticks_ = std::clamp(ticks, 1, most_ticks);
        const int frame_x = sheet().pose(runner_.playback, now).frame_x;
        std::vector<Clip> clips = sheet().clips();
        clips[0].durations = {FrameTime::ticks(ticks_)};
        clips[0].direction = Direction::forward;
        art_ = set_.renderer().load(sheet().with_clips(std::move(clips)));
        runner_ = art_.sprite(runner_);
        runner_.playback.seek(tick_time(std::int64_t{frame_x} * ticks_), now);
    }

    Set set_;
    Art art_;
    Art paint_;
    Sprite runner_;
    Vec2 cell_;
    int ticks_ = 0;
    std::vector<Sprite> cast_;
};

} // namespace

Sheet strip_sheet(const SheetArguments& arguments) {
    return open_sheet_or(arguments, "runner.png", {.grid = {.columns = 6}, .frame_time = FrameTime::ticks(5)});
}

std::unique_ptr<Scene> strip_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<Strip>(loader, sheet);
}

} // namespace flipbook::app
