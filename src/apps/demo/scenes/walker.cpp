#include "apps/demo/scenes/row_clips.hpp"
#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

namespace flipbook::app {
namespace {

constexpr std::array<const char*, 4> walker_clips{"walk-right", "walk-left", "stand-right", "stand-left"};

class Walker final : public Scene {
public:
    Walker(const Loader& loader, const Sheet& sheet)
        : set_(loader, "meadow.png", 330), art_(set_.renderer().load(sheet)), animator_(art_, "stand-right", {}) {
        const int standing = sheet.clip_index("stand-right");
        scale_ = scale_to_fit(sheet, standing, 160, 1);
        feet_ = feet_of(sheet, standing) * scale_;
        has_one_side_ = sheet.clip("walk-left").frames == sheet.clip("walk-right").frames;
        walker_ = art_.sprite({.position = {Set::middle.x, 500 - feet_}});
    }

    void handle(const Input& input, const Moment& /*moment*/) override {
        left_ = input.turn() != 0 ? input.turn() < 0 : left_;
        is_flipped_ = is_flipped_ != input.pressed(GLFW_KEY_F);
    }

    void update(const Moment& moment) override {
        const float way = moment.keys.direction().x;
        left_ = way != 0 ? way < 0 : left_;
        // A change of clip starts it at frame 0; asking for the same clip changes nothing.
        animator_.play(walker_clips[(way != 0 ? 0 : 2) + (left_ ? 1 : 0)], moment.now);
        walker_.playback = animator_.playback(moment.now);
        walker_.scale = {(has_one_side_ && left_) != is_flipped_ ? -scale_ : scale_, scale_};
        walker_.position.x = Set::wrapped(walker_.position.x + way * 60 * moment.seconds, 52, moment.size);
    }

    DrawStats draw(const Moment& moment) override {
        return set_.draw(std::array{set_.shadow(walker_.position + Vec2{0, feet_ - 3}, 80), walker_}, moment);
    }

    void panel(const Moment& moment) override {
        ImGui::Text("%s, frame %d", animator_.clip(moment.now).c_str(),
                    sheet().pose(walker_.playback, moment.now).frame_x);
        offer_flip(is_flipped_);
        ImGui::Separator();
        list_controls({{"Left, Right", "walk"}});
    }

    [[nodiscard]] Report report(const Moment& moment) const override {
        return {{"clip", animator_.clip(moment.now)},
                {"frame_x", figure(sheet().pose(walker_.playback, moment.now).frame_x)},
                {"x", walker_.position.x},
                {"scale_x", walker_.scale.x}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return animator_.sheet(); }

private:
    Set set_;
    Art art_;
    Animator animator_;
    Sprite walker_;
    float feet_ = 0;
    float scale_ = 1;
    /// So that it is mirrored to walk left.
    bool has_one_side_ = false;
    bool is_flipped_ = false;
    bool left_ = false;
};

} // namespace

Sheet walker_sheet(const SheetArguments& arguments) {
    SheetOptions layout{.frame_time = FrameTime::ticks(15)};
    for (int cell = 0; cell < 12; ++cell) {
        layout.rects.push_back({cell % 6 * 104, cell / 6 * 150, 104, 149});
    }
    layout.rects.insert(layout.rects.end(), {{0, 301, 104, 149}, {100, 301, 104, 149}});
    const Sheet sheet = open_sheet_or(arguments, "walker.png", layout);
    const std::vector<Clip>& own = sheet.clips();
    const bool cut_here = own.size() == 1 && own[0].frames.size() == layout.rects.size();
    const std::array<std::vector<int>, 4> places{{{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}, {12}, {13}}};
    std::vector<Clip> clips;
    for (std::size_t i = 0; i < walker_clips.size(); ++i) {
        // Other sheets walk right on their first clip and left on their second, and stand on frame 0.
        const std::optional<int> named = sheet.find_clip(walker_clips[i]);
        Clip clip = own[named.value_or(static_cast<int>(i % 2 % clips_before_whole_grid(sheet)))];
        if (!named && (cut_here || i >= 2)) {
            clip = {.frames = cut_here ? places[i] : std::vector{clip.frames[0]},
                    .durations = {clip.durations[0]},
                    .pivot = clip.pivot};
        }
        clip.name = walker_clips[i];
        clips.push_back(clip);
    }
    return sheet.with_clips(clips);
}

std::unique_ptr<Scene> walker_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<Walker>(loader, sheet);
}

} // namespace flipbook::app
