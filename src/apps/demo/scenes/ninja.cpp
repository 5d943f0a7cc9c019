#include "apps/demo/scenes/ninja_body.hpp"
#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/scenes/set.hpp"
#include "apps/shell/open_sheet.hpp"
#include "apps/shell/stage/panel_parts.hpp"

#include <imgui.h>

#include <cmath>

namespace flipbook::app {
namespace {

class Ninja final : public Scene {
public:
    Ninja(const Loader& loader, const Sheet& sheet)
        : set_(loader, "dusk.png", level::ground), skins_{skin_of(sheet),
                                                          skin_of(as_ninja(art_sheet("ninja/snow",
                                                                                     {.frame_time = FrameTime::ticks(4),
                                                                                      .anchor = Vec2{0.5, 1}})))},
          target_art_(load("target.png", {0.5, 1})), ledge_art_(load("ledge.png", {0, 1})),
          ladder_art_(load("ladder.png", {0.5, 1})), kunai_(load("kunai.png", {0.5, 0.5})), body_(sheet) {
        const auto prop = [&](const Art& art, float x) {
            return art.sprite({.position = {x, level::ground}, .scale = {0.5, 0.5}});
        };
        ledge_ = prop(ledge_art_, level::deck_left);
        ladder_ = prop(ladder_art_, level::ladder);
        target_ = prop(target_art_, 1060);
    }

    void handle(const Input& input, const Moment& /*moment*/) override {
        if (input.pressed(GLFW_KEY_C)) {
            skin_ = 1 - skin_;
            body_.animator.switch_sheet(skins_[skin_].art, clock());
        }
        body_.press(input);
    }

    void update(const Moment& moment) override {
        // A stall is not made up for.
        lost_ = std::max(lost_, moment.now - clock() - std::chrono::milliseconds(250));
        while (tick_time(ticks_ + 1) <= moment.now - lost_) {
            ++ticks_;
            tick(moment.keys);
        }
    }

    DrawStats draw(const Moment& moment) override {
        const float since_hit = to_seconds(clock() - hit_at_);
        const float fresh = std::max(1 - since_hit * 4, 0.0F);
        target_.flash = target_.flash.with_opacity(fresh);
        target_.rotation = 0.1F * fresh * std::sin(since_hit * 40);
        cast_ = {ledge_, ladder_, target_, ninja()};
        cast_.insert(cast_.end(), flying_.begin(), flying_.end());
        Moment on_own_clock = moment;
        on_own_clock.now = clock();
        return set_.draw(cast_, on_own_clock);
    }

    void panel(const Moment& /*moment*/) override {
        ImGui::Text("%s, %s", body_.animator.clip(clock()).c_str(), counted(hits_, "hit").c_str());
        ImGui::Separator();
        list_controls({{"Left, Right", "run"},
                       {"Space", "jump; hold to glide"},
                       {"Up, Down", "climb the ladder"},
                       {"Down", "slide"},
                       {"Z", "attack, in the air too"},
                       {"X", "throw, in the air too"},
                       {"Q", "play dead"},
                       {"C", "change skin"}});
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        return {{"clip", body_.animator.clip(clock())},
                {"frame_x", figure(sheet().pose(ninja().playback, clock()).frame_x)},
                {"x", body_.position.x},
                {"y", body_.position.y},
                {"skin", figure(skin_)},
                {"kunai", figure(flying_.size())},
                {"hits", figure(hits_)}};
    }

    [[nodiscard]] Renderer& renderer() override { return set_.renderer(); }
    [[nodiscard]] const Sheet& sheet() const override { return body_.animator.sheet(); }

private:
    struct Skin {
        Art art;
        float scale;
    };

    Art load(std::string_view name, Vec2 anchor) { return set_.renderer().load(art_sheet(name, {.anchor = anchor})); }

    Skin skin_of(const Sheet& sheet) {
        const auto height = static_cast<float>(sheet.frames()[sheet.clips()[0].frames[0]].size.height);
        return {set_.renderer().load(sheet), height >= 220 ? 0.25F : 110 / height};
    }

    [[nodiscard]] Time clock() const { return tick_time(ticks_); }

    [[nodiscard]] Sprite ninja() const {
        const Skin& skin = skins_[skin_];
        return skin.art.sprite({.playback = body_.animator.playback(clock()),
                                .position = body_.position,
                                .scale = {skin.scale * body_.facing, skin.scale}});
    }

    void hit() {
        ++hits_;
        hit_at_ = clock();
    }

    void tick(const Keys& keys) {
        while (const std::optional<Event> event = body_.animator.poll(clock())) {
            if (event->marker == "release") {
                flying_.push_back(kunai_.sprite({.position = body_.position + Vec2{body_.facing * 44, -62},
                                                 .scale = {body_.facing * 0.25F, 0.25F}}));
            }
        }
        body_.tick(keys, clock());
        const Quad target = world_frame(target_art_, target_, clock());
        const bool attacks = body_.animator.clip(clock()).ends_with("attack");
        const std::optional<Quad> sword = attacks ? world_box(sheet(), ninja(), "sword", clock()) : std::nullopt;
        const bool cuts = sword && sword->overlaps(target);
        if (!std::exchange(cutting_, cuts) && cuts) {
            hit();
        }
        for (Sprite& kunai : flying_) {
            kunai.position.x += std::copysign(14.0F, kunai.scale.x);
            kunai.visible = !target.contains(kunai.position);
            if (!kunai.visible) {
                hit();
            }
        }
        std::erase_if(flying_, [](const Sprite& kunai) {
            return !kunai.visible || std::abs(kunai.position.x - Set::middle.x) > 1500;
        });
    }

    Set set_;
    std::array<Skin, 2> skins_;
    Art target_art_;
    Art ledge_art_;
    Art ladder_art_;
    Art kunai_;
    NinjaBody body_;
    Sprite ledge_;
    Sprite ladder_;
    Sprite target_;
    std::vector<Sprite> flying_;
    std::vector<Sprite> cast_;
    std::size_t skin_ = 0;
    std::int64_t ticks_ = 0;
    Time lost_{};
    Time hit_at_ = std::chrono::seconds(-1);
    int hits_ = 0;
    bool cutting_ = false;
};

} // namespace

std::unique_ptr<Scene> ninja_scene(const Loader& loader, const Sheet& sheet) {
    return std::make_unique<Ninja>(loader, sheet);
}

} // namespace flipbook::app
