#include "apps/demo/scenes/row_clips.hpp"
#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/town/hud.hpp"
#include "apps/shell/stage/panel_parts.hpp"
#include "apps/shell/text.hpp"

#include <imgui.h>

#include <cmath>

namespace flipbook::app {
namespace {

class Town final : public Scene {
public:
    Town(const Loader& loader, const Sheet& dogs, const Level& level)
        : renderer_(loader), game_(level), art_(renderer_, dogs) {}

    void handle(const Input& input, const Moment& moment) override {
        if (hud_.name_tag.handle(input, art_.font)) {
            return;
        }
        if (input.pressed(GLFW_KEY_SPACE)) {
            game_.jump();
        } else if (input.pressed(GLFW_KEY_E) || input.pressed(GLFW_KEY_ENTER)) {
            game_.act(moment.now);
        } else if (input.pressed(GLFW_KEY_N)) {
            hour_ = dusk() > 0.5F ? 0 : 0.5F;
        } else if (input.pressed(GLFW_KEY_G)) {
            shows_guides_ = !shows_guides_;
        } else if (input.typed(GLFW_KEY_PAGE_UP) || input.typed(GLFW_KEY_PAGE_DOWN)) {
            hud_.inventory.scroll_by(input.key == GLFW_KEY_PAGE_UP ? -42 : 42);
        } else if ((input.kind == Input::wheel || input.kind == Input::drag) &&
                   hud_.inventory_place(moment.size).contains(input.at / hud_.panel_zoom)) {
            hud_.inventory.scroll_by(-input.by.y * (input.kind == Input::wheel ? 14 : 1 / hud_.panel_zoom));
        } else if (input.kind == Input::wheel) {
            zoom_steps_ = std::clamp(zoom_steps_ + input.by.y, -2.0F, 3.0F);
        } else if (input.kind == Input::click) {
            click(camera(moment.size).to_world(input.at), moment.now);
        }
    }

    void update(const Moment& moment) override {
        constexpr float seconds_a_day = 180;
        hour_ = std::fmod(hour_ + moment.seconds / seconds_a_day, 1.0F);
        renderer_.reload_changed();
        game_.steer(takes_text() ? Vec2{} : moment.keys.direction());
        game_.step(moment.seconds, moment.now);
        hud_.panel_zoom = std::max(std::round(usual_zoom(moment.size) * 2 / 3), 1.0F);
        hud_.inventory.step(moment.seconds, game_);
    }

    DrawStats draw(const Moment& moment) override {
        const town::Shot shot{art_, game_, camera(moment.size), dusk(), moment.now};
        DrawOptions options = moment.suited({.sort = Sort::y, .snap = true});
        hud_.minimap.paint(shot, hud_.panel_zoom, options);
        list_.clear();
        town::add_world(list_, shot);
        for (std::size_t i = 0, count = list_.size(); shows_guides_ && i < count; ++i) {
            if (const Sprite sprite = list_.sprites()[i]; sprite.layer == town::standing_layer) {
                add_guides(list_, renderer_.sheet(sprite.sheet), sprite, moment.now, 1 / shot.camera.zoom);
            }
        }
        options.lighting = town::add_lamplight(list_, shot, lights_);
        hud_.add(list_, shot);
        stats_ = renderer_.draw(list_, shot.camera, moment.now, options);
        return stats_;
    }

    void panel(const Moment& /*moment*/) override {
        ImGui::TextUnformatted(
            message(counted(stats_.drawn, "sprite"), " in ", counted(stats_.draw_calls, "draw")).c_str());
        ImGui::Separator();
        list_controls({{"Arrows, click", "walk"},
                       {"E, click a dog", "feed"},
                       {"Space", "jump"},
                       {"Wheel", "zoom, or scroll the bag"},
                       {"T", "type your name"},
                       {"N", "day or night"},
                       {"G", "pivots and boxes"}});
    }

    [[nodiscard]] Report report(const Moment& /*moment*/) const override {
        const town::Walker& player = game_.player();
        return {{"sprites", figure(list_.size())},
                {"dogs", figure(game_.dogs().size())},
                {"x", player.at.x},
                {"y", player.at.y},
                {"height", player.height},
                {"bones", figure(game_.carried())},
                {"fed", figure(game_.meals())},
                {"map_reloads", figure(game_.map().level().reloads())},
                {"dusk", dusk()},
                {"lights", figure(dusk() > 0 ? lights_.size() : 0)},
                {"name", hud_.name_tag.name()},
                {"bag_scroll", hud_.inventory.scroll()}};
    }

    [[nodiscard]] bool takes_text() const override { return hud_.name_tag.is_open(); }
    [[nodiscard]] Renderer& renderer() override { return renderer_; }
    [[nodiscard]] const Sheet& sheet() const override { return art_.dog.sheet(); }
    [[nodiscard]] std::vector<Path> files() const override {
        std::vector<Path> all = game_.map().level().sheet().files();
        all.insert(all.end(), sheet().files().begin(), sheet().files().end());
        return all;
    }

private:
    /// Noon is at hour 0, and midnight at 0.5.
    [[nodiscard]] float dusk() const { return std::clamp(1.4F - 3.6F * std::abs(hour_ - 0.5F), 0.0F, 1.0F); }

    static float usual_zoom(Size window) {
        return std::max(std::round(static_cast<float>(std::min(window.width, window.height)) / 260), 1.0F);
    }

    [[nodiscard]] Camera camera(Size window) const {
        const float zoom = std::max(usual_zoom(window) + std::round(zoom_steps_), 1.0F);
        // The corner is on a whole pixel, so that the panels stand still.
        const Vec2 half = Vec2{window.width, window.height} / 2;
        const Vec2 corner =
            Camera{window, game_.player().at, zoom, 0, game_.map().level().bounds()}.bounded_center() * zoom - half;
        return {window, (Vec2{std::round(corner.x), std::round(corner.y)} + half) / zoom, zoom};
    }

    void click(Vec2 point, Time now) {
        if (renderer_.pick(list_, point, now, {Sort::y, town::panel_layer, town::panel_layer})) {
            return;
        }
        const std::optional<std::size_t> picked =
            renderer_.pick(list_, point, now, {Sort::y, town::standing_layer, town::standing_layer});
        if (picked && *picked < game_.dogs().size()) {
            game_.approach(*picked);
        } else {
            game_.walk_to(point);
        }
    }

    Renderer renderer_;
    town::Game game_;
    town::TownArt art_;
    town::Hud hud_{.minimap = town::Minimap(renderer_)};
    SpriteList list_;
    std::vector<Light> lights_;
    DrawStats stats_;
    float hour_ = 0.32F;
    float zoom_steps_ = 0;
    bool shows_guides_ = false;
};

} // namespace

Sheet town_sheet(const SheetArguments& arguments) {
    const Sheet sheet = open_sheet_or(arguments, "town/dog.png", {.grid = {22, 18}, .fps = 8});
    std::vector<Clip> clips = sheet.clips();
    constexpr std::array names{"idle", "walk", "sit"};
    const bool has_unnamed_rows = sheet.grid().rows > 0 && !sheet.find_clip("idle");
    for (std::size_t row = 0; has_unnamed_rows && row < std::min(clips_before_whole_grid(sheet), names.size()); ++row) {
        clips[row].name = names[row];
    }
    return sheet.with_clips(std::move(clips));
}

std::unique_ptr<Scene> town_scene(const Loader& loader, const Sheet& sheet) {
    return town_scene_in(loader, sheet, {});
}

std::unique_ptr<Scene> town_scene_in(const Loader& loader, const Sheet& sheet, const Path& map) {
    return std::make_unique<Town>(loader, sheet, town::town_level(map));
}

} // namespace flipbook::app
