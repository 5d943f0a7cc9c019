#include "apps/demo/town/hud.hpp"
#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app::town {
namespace {

constexpr float row_height = 14;
/// The part of the panel that the rows show in.
constexpr FloatRect rows_window{7, 20, Inventory::size.x - 14, Inventory::size.y - 27};

enum class Icon : std::uint8_t { ball, hoop, biscuit, stick, kite };

struct Item {
    std::string_view name;
    Icon icon;
    Color color;
};

constexpr std::array<Item, 11> belongings{{{"Red ball", Icon::ball, {224, 67, 79}},
                                           {"Spare collar", Icon::hoop, {74, 127, 224}},
                                           {"Oat biscuit", Icon::biscuit, {217, 147, 74}},
                                           {"Good stick", Icon::stick, {138, 86, 56}},
                                           {"Paper kite", Icon::kite, {181, 101, 224}},
                                           {"Tennis ball", Icon::ball, {170, 204, 60}},
                                           {"Rubber ring", Icon::hoop, {63, 193, 160}},
                                           {"Flea soap", Icon::biscuit, {232, 143, 176}},
                                           {"Better stick", Icon::stick, {95, 56, 40}},
                                           {"Lost sock", Icon::stick, {74, 127, 224}},
                                           {"Marble", Icon::ball, {116, 166, 209}}}};

/// The bones, the belongings, and a thank-you from each dog that was fed.
int row_count(const Game& game) {
    return 1 + static_cast<int>(belongings.size()) + game.meals();
}

float farthest_scroll(const Game& game) {
    return static_cast<float>(row_count(game)) * row_height - rows_window.height;
}

void add_icon(SpriteList& list, const Sprite& like, Icon icon) {
    constexpr std::array<Vec2, 3> bent{{{-4, 4}, {0, -1}, {4, -3}}};
    constexpr std::array<Vec2, 4> diamond{{{0, -5}, {4, -1.5}, {0, 5.5}, {-4, -1.5}}};
    switch (icon) {
    case Icon::ball:
        return add_circle(list, like, 4);
    case Icon::hoop:
        return add_ring(list, like, 4.5, 2);
    case Icon::biscuit:
        return add_rounded_rectangle(list, like, {9, 7}, 2, {0.5, 0.5});
    case Icon::stick:
        return add_polyline(list, like, bent, 2);
    case Icon::kite:
        return add_polygon(list, like, diamond);
    }
}

void add_row(SpriteList& list, const Shot& shot, int row) {
    const Vec2 icon{6, (static_cast<float>(row) + 0.5F) * row_height};
    const Sprite words{.position = icon + Vec2{9, -4}, .tint = darkest};
    if (row % 2 == 0) {
        add_rectangle(list, {.position = icon - Vec2{6, row_height / 2}, .tint = darkest.with_opacity(0.08F)},
                      {rows_window.width - 4, row_height});
    }
    if (row == 0) {
        list.add(shot.art.bone.sprite({.position = icon}));
        shot.art.font.add(list, words, message("Bones: ", shot.game.carried()));
    } else if (row <= std::ssize(belongings)) {
        const Item& item = belongings[row - 1];
        add_icon(list, {.position = icon, .tint = item.color}, item.icon);
        shot.art.font.add(list, words, item.name);
    } else {
        list.add(shot.art.heart.sprite({.position = icon}));
        shot.art.font.add(list, words, "A thank-you");
    }
}

} // namespace

void Inventory::step(float seconds, const Game& game) {
    wanted_scroll_ = std::clamp(wanted_scroll_, 0.0F, farthest_scroll(game));
    scroll_ = std::lerp(wanted_scroll_, scroll_, std::exp(-16 * seconds));
}

void Inventory::add(SpriteList& list, const Shot& shot) const {
    shot.art.panel.add(list, {}, size);
    shot.art.font.add(list, {.position = {8, 8}, .tint = {190, 56, 72}}, "Bag");
    list.add(shot.art.heart.sprite({.position = {size.x - 12.5, 12}}));
    shot.art.font.add(list, {.position = {size.x - 19, 8}, .tint = darkest}, message(shot.game.meals(), " fed"),
                      {.anchor = {1, 0}});

    const GroupScope window = list.group({.position = {rows_window.x, rows_window.y}});
    const float thumb = rows_window.height * rows_window.height / (farthest_scroll(shot.game) + rows_window.height);
    add_rounded_rectangle(
        list,
        {.position = {rows_window.width - 2, (rows_window.height - thumb) * scroll_ / farthest_scroll(shot.game)},
         .tint = {190, 140, 96}},
        {2, thumb}, 1);
    const GroupScope rows =
        list.group({.scroll = {0, scroll_}, .clip = FloatRect{0, 0, rows_window.width, rows_window.height}});
    for (int row = 0; row < row_count(shot.game); ++row) {
        add_row(list, shot, row);
    }
}

} // namespace flipbook::app::town
