#pragma once

#include "base/figure.hpp"

#include <flipbook/sprite_list.hpp>

#include <vector>

namespace flipbook::detail {

class ArtCell;

/// In place of the index of a group or a figure.
constexpr std::uint32_t no_node = UINT32_MAX;

struct GroupNode {
    explicit GroupNode(const Group& group) : own(group), tint(group.tint) {}

    Group own;
    std::uint32_t parent = no_node;
    /// The outermost group that it is in, or itself.
    std::uint32_t root = 0;
    /// Its sprites, those of inner groups too. `end` is `no_node` while it is open.
    std::uint32_t first = 0;
    std::uint32_t end = no_node;
    int depth = 1;
    /// From its own coordinates, in which its clip and its mask lie.
    Affine to_world{};
    /// Its tint with those round it. `opacity` holds the alphas.
    Color tint;
    float opacity = 1;
    /// Whether all its numbers, and those of the groups round it, are finite.
    bool is_sound = true;

    [[nodiscard]] Affine sprites_to_world() const { return {to_world.x_axis, to_world.y_axis, to_world(-own.scroll)}; }
    /// Where it counts as being, for sorting.
    [[nodiscard]] Vec2 sorting_point() const {
        return {own.position.x, own.sort_y && std::isfinite(*own.sort_y) ? *own.sort_y : own.position.y};
    }
};

/// Sprites that follow one another, up to the first of the next run, and are in the same group.
struct SpriteRun {
    std::uint32_t first = 0;
    std::uint32_t group = no_node;
    /// If they are figures: that of the first, which the others' follow.
    std::uint32_t first_figure = no_node;
    /// No point of those lies farther from its sprite's position, before the scale.
    float reach = 0;
};

/// All that a list holds besides sprites and extras.
struct ListNodes {
    /// Each comes before those inside it.
    std::vector<GroupNode> groups;
    /// Empty if there are only plain sprites. Else the first starts at 0.
    std::vector<SpriteRun> runs;
    std::vector<Figure> figures;
    std::vector<Segment> segments;
    /// The fonts, panels and tilesets that it shows, which it keeps alive.
    std::vector<std::shared_ptr<ArtCell>> art;
    std::uint32_t open_group = no_node;
    /// Tells the scopes of groups that have since been cleared.
    std::uint32_t clearings = 0;
    /// Whether something in it was laid out for the list's `YAxis`.
    bool has_layout = false;

    void clear();
    void begin_run(SpriteRun run) {
        if (runs.empty()) {
            runs.emplace_back();
        }
        (runs.back().first == run.first ? runs.back() : runs.emplace_back()) = run;
    }
    /// `first` is its first sprite.
    void add_group(const Group& group, std::uint32_t parent, std::size_t first);
    void keep(const std::shared_ptr<ArtCell>& cell);
    /// From the coordinates of a sprite that is added now.
    [[nodiscard]] Affine open_to_world() const {
        return open_group != no_node ? groups[open_group].sprites_to_world() : Affine{};
    }
};

} // namespace flipbook::detail
