#pragma once

#include "compose/pieces.hpp"

namespace flipbook::detail {

/// While it lives, figures are added to a list, each with a copy of one sprite.
class FigureRun {
public:
    FigureRun(SpriteList& list, const Sprite& like, const SpriteExtras& extras = {})
        : list_(list), nodes_(Access::nodes(list)), like_(like), extras_(extras) {
        nodes_.begin_run({static_cast<std::uint32_t>(list.size()), nodes_.open_group,
                          static_cast<std::uint32_t>(nodes_.figures.size())});
        // So that the end cannot fail.
        nodes_.runs.emplace_back();
        nodes_.runs.pop_back();
    }
    FigureRun(const FigureRun&) = delete;
    FigureRun& operator=(const FigureRun&) = delete;
    ~FigureRun() { nodes_.begin_run({static_cast<std::uint32_t>(list_.size()), nodes_.open_group}); }

    /// `corners` are the figure's own. One that is not sound gets a sprite that a draw skips, and counts.
    template <class Kind> void add(const Kind& figure, std::span<const Vec2> corners, bool is_sound = true) {
        float reach = nodes_.runs.back().reach;
        for (const Vec2 corner : corners) {
            is_sound = is_sound && is_finite(corner);
            reach = std::max(reach, std::abs(corner.x) + std::abs(corner.y));
        }
        nodes_.runs.back().reach = is_sound ? reach : nodes_.runs.back().reach;
        nodes_.figures.push_back(std::bit_cast<Figure>(figure));
        list_.add(like_, extras_);
        list_.sprites().back().rotation = is_sound ? like_.rotation : NAN;
    }

private:
    SpriteList& list_;
    ListNodes& nodes_;
    Sprite like_;
    SpriteExtras extras_;
};

/// The sprite, with no art but its tint.
inline Sprite in_plain_color(Sprite sprite) {
    sprite.sheet = white_pixel()->id();
    sprite.playback = {};
    return sprite;
}

} // namespace flipbook::detail
