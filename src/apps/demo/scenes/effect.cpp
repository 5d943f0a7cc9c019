#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

namespace flipbook::app {
namespace {

class Effect final : public Scene {
public:
    Effect(const Loader& loader, const Sheet& sheet)
        : set_(loader, "night.png", 620), art_(set_.renderer().load(sheet)), scale_(scale_to_fit(sheet, 0, 220, 1)) {
        bursts_ = {burst({460, 380}, 0, {}), burst({820, 380}, 1, {})};
    }

    void handle(const Input& input, const Moment& moment) override {
        if (input.kind == Input::click) {
            bursts_.push_back(burst(Set::camera(moment.size).to_world(input.at), 1, moment.now));
        } else if (input.pressed(GLFW_KEY_SPACE)) {
            bursts_[1] = burst(bursts_[1].position, 1, moment.now);
        }
    }

    void update(const Moment& moment) override {
        const auto has_finished = [&](const Sprite& sprite) {
            for (const Event& event : sheet().events(sprite.playback, polled_until_, moment.now)) {
                if (event.kind == Event::Kind::finished) {
                    ++removed_;
                    return true;
                }
            }
            return false;
        };
        bursts_.erase(std::remove_if(bursts_.begin() + residents, bursts_.end(), has_finished), bursts_.end());
        polled_until_ = moment.now;
    }

    DrawStats draw(const Moment& moment) override { return set_.draw(bursts_, moment); }

    void panel(const Moment& /*moment*/) override {
        ImGui::TextUnformatted("The left one loops. The right one holds its end.");
        ImGui::Text("%zu playing once, %d finished", bursts_.size() - residents, removed_);
        ImGui::Separator();
        list_controls({{"Click", "set off another"}, {"Space", "replay the right one"}});
    }

    [[nodiscard]] Report report(const Moment& moment) const override {
        return {{"looping_frame", figure(sheet().pose(bursts_[0].playback, moment.now).frame_x)},
                {"held_frame", figure(sheet().pose(bursts_[1].playback, moment.now).frame_x)},
                {"scale_x", scale_},
                {"spawned", figure(bursts_.size() - residents)},
                {"removed", figure(removed_)}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return art_.sheet(); }

private:
    static constexpr int residents = 2;

    [[nodiscard]] Sprite burst(Vec2 at, int repeat, Time now) const {
        return art_.sprite(
            {.playback = sheet().play(0, now, {.repeat = repeat}), .position = at, .scale = {scale_, scale_}});
    }

    Set set_;
    Art art_;
    float scale_;
    std::vector<Sprite> bursts_;
    Time polled_until_{};
    int removed_ = 0;
};

} // namespace

Sheet effect_sheet(const SheetArguments& arguments) {
    return open_sheet_or(arguments, "burst.png", {.grid = {.columns = 6}, .frame_time = FrameTime::ms(90)});
}

std::unique_ptr<Scene> effect_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<Effect>(loader, sheet);
}

} // namespace flipbook::app
