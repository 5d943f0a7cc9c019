#include "apps/demo/town/shot.hpp"
#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

using namespace std::chrono_literals;

constexpr Color darkest{46, 34, 56};
constexpr Color paper{255, 250, 240};
constexpr Color gold{255, 217, 94};

Color health_color(float health) {
    return health < 0.35F ? Color{255, 84, 84} : health < 0.65F ? Color{255, 196, 64} : Color{120, 230, 100};
}

/// Lays things out on the screen, in pixels of the panels' own size, though they are drawn with the world's view.
class Hud {
public:
    Hud(SpriteList& list, const Shot& shot)
        : list_(list), shot_(shot), art_(shot.art),
          size_(floored(Vec2{shot.camera.viewport.width, shot.camera.viewport.height} * (1 / shot.panel_zoom))) {}

    void add_tags() {
        const std::span<const TownDog> dogs = shot_.game.dogs();
        const std::optional<std::size_t> in_reach = shot_.game.dog_in_reach();
        for (std::size_t i = 0; i < dogs.size(); ++i) {
            const Vec2 at = over(dogs[i].at - Vec2{0, 20 + dogs[i].height});
            if (std::min({at.x, at.y, size_.x - at.x, size_.y - at.y}) > -40) {
                add_tag(dogs[i], at, i == in_reach);
            }
        }
        if (const std::optional<Vec2> goal = shot_.game.goal()) {
            add_outline(list_, pen(art_.shapes, over(*goal), tag_layer, gold), {12, 8}, 1, {0.5, 0.5});
        }
    }

    void add_minimap() {
        const Vec2 size{map_cells.width, map_cells.height};
        const Vec2 corner{size_.x - size.x - 11, 11};
        art_.panel.add(list_, pen(art_.panel_pieces, corner - Vec2{5, 5}, panel_layer), size + Vec2{10, 23});
        const std::size_t first = list_.size();
        list_.add(pen(art_.overview, corner, writing_layer));
        const auto mark = [&](Vec2 world, Color color) {
            return pen(art_.shapes, corner + floored(world * (1.0F / tile_side)), writing_layer, color);
        };
        for (const TownDog& dog : shot_.game.dogs()) {
            if (dog.health < 0.35F) {
                list_.add(mark(dog.at, {224, 40, 56}));
            }
        }
        const auto in_map = [&](Vec2 screen) {
            const Vec2 at = shot_.camera.to_world(screen);
            return Vec2{std::clamp(at.x, 0.0F, map_size.x), std::clamp(at.y, 0.0F, map_size.y)};
        };
        const Vec2 seen = in_map(size_ * shot_.panel_zoom) - in_map({});
        add_outline(list_, mark(in_map({}), {255, 255, 255, 190}), floored(seen * (1.0F / tile_side)));
        add_rectangle(list_, mark(shot_.game.player().at, darkest), {4, 4}, {0.5, 0.5});
        add_rectangle(list_, mark(shot_.game.player().at, paper), {2, 2}, {0.5, 0.5});
        list_.sort_as_one(first, 0);
        const Vec2 below = corner + Vec2{0, size.y + 2};
        list_.add(pen(art_.heart, below + Vec2{6.5, 5}, writing_layer));
        art_.font.add(list_, pen(art_.letters, below + Vec2{13, 1}, writing_layer, darkest),
                      message(shot_.game.meals(), " fed"));
        for (int bone = 0; bone < most_bones_carried; ++bone) {
            Sprite icon = pen(art_.bone, below + Vec2{51 + 11 * bone, 5}, writing_layer);
            icon.tint.a = bone < shot_.game.carried() ? 255 : 50;
            list_.add(icon);
        }
    }

    void add_dialogue(const Speech& speech) {
        const TextStyle style{.width = std::min(size_.x - 36, 300.0F)};
        const Vec2 size = Vec2{*style.width + 24, art_.font.measure(speech.words, style).y + 29};
        const Vec2 corner = floored({(size_.x - size.x) / 2, size_.y - size.y - 8});
        art_.panel.add(list_, pen(art_.panel_pieces, corner, panel_layer), size);
        art_.font.add(list_, pen(art_.letters, corner + Vec2{12, 8}, writing_layer, {190, 56, 72}), speech.speaker,
                      {.shadow = {232, 210, 168}});
        // All of it is laid out and then revealed, so that no word jumps to the next line as it is typed.
        const std::size_t first = list_.size();
        art_.font.add(list_, pen(art_.letters, corner + Vec2{12, 21}, writing_layer, darkest), speech.words, style);
        const auto typed = static_cast<std::size_t>((shot_.now - speech.since) / 9ms);
        for (Sprite& letter : list_.sprites().subspan(std::min(first + typed, list_.size()))) {
            letter.visible = false;
        }
    }

private:
    static Vec2 floored(Vec2 point) { return {std::floor(point.x), std::floor(point.y)}; }

    /// Where a point of the world is, to a whole pixel of the screen.
    [[nodiscard]] Vec2 over(Vec2 world) const {
        return floored(shot_.camera.to_screen(world) + Vec2{0.5, 0.5}) * (1 / shot_.panel_zoom);
    }

    [[nodiscard]] Sprite pen(SheetId sheet, Vec2 at, Layer layer, Color tint = {255, 255, 255}) const {
        return {.sheet = sheet,
                .position = shot_.camera.to_world(at * shot_.panel_zoom),
                .scale = Vec2{1, 1} * (shot_.panel_zoom / shot_.camera.zoom),
                .tint = tint,
                .layer = layer};
    }

    void add_tag(const TownDog& dog, Vec2 at, bool is_in_reach) {
        const std::size_t first = list_.size();
        add_rectangle(list_, pen(art_.shapes, at - Vec2{10, 1}, tag_layer, darkest), {20, 4});
        list_.add(bar_at(at - Vec2{9, 0}, health_color(dog.health)), {.crop = {.right = dog.health}});
        art_.font.add(list_, pen(art_.letters, at - Vec2{0, 11}, tag_layer, is_in_reach ? gold : paper),
                      is_in_reach ? message("E: feed ", dog.name) : std::string(dog.name),
                      {.anchor = {0.5, 0}, .outline = darkest});
        if (dog.fed_at && shot_.now - *dog.fed_at < 2s) {
            const float seconds = std::chrono::duration<float>(shot_.now - *dog.fed_at).count();
            list_.add(pen(art_.heart, at - Vec2{0.5, 16 + 10 * seconds}, tag_layer));
        }
        list_.sort_as_one(first, is_in_reach ? map_size.y : dog.at.y);
    }

    /// Its frame is one pixel, so a crop takes a fraction of it.
    [[nodiscard]] Sprite bar_at(Vec2 at, Color color) const {
        Sprite bar = pen(art_.shapes, at, tag_layer, color);
        bar.scale = {bar.scale.x * 18, bar.scale.y * 2};
        return bar;
    }

    SpriteList& list_;
    const Shot& shot_;
    const Art& art_;
    Vec2 size_;
};

} // namespace

void add_hud(SpriteList& list, const Shot& shot) {
    Hud hud(list, shot);
    hud.add_tags();
    hud.add_minimap();
    if (shot.game.speech()) {
        hud.add_dialogue(*shot.game.speech());
    }
}

} // namespace flipbook::app::town
