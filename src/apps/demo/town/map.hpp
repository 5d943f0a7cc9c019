#pragma once

#include <flipbook/level.hpp>

namespace flipbook::app::town {

enum class PropKind : std::uint8_t { house, tree, bush, lamp, fence, stall, fountain, other };
constexpr std::size_t prop_kinds = 8;

/// A tile object of the layer "Props". The town draws those itself, to give them colours of their own.
struct Prop {
    PropKind kind;
    /// The middle of its foot.
    Vec2 at;
    Sprite sprite;
    /// Its properties "roof" and "leaves".
    std::size_t roof = 0;
    std::string leaves{};
};

/// What is underfoot: the class of a tile's collision shape. A jump clears a hurdle, and nothing passes a wall.
enum class Ground : std::uint8_t { grass, road, paving, water, hurdle, wall };

/// From a Tiled map; with no path, the built-in one.
Level town_level(const std::filesystem::path& path = {});

/// What the game makes of its level.
class Map {
public:
    explicit Map(const Level& level);

    /// Follows a reload of the level.
    void update();

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] std::span<const Prop> props() const { return props_; }
    /// A wall outside the map.
    [[nodiscard]] Ground ground_at(Vec2 point) const;
    /// Where the player begins.
    [[nodiscard]] Vec2 start() const;
    /// Where the shopkeeper stands, if there is a stall.
    [[nodiscard]] std::optional<Vec2> stall_spot() const { return stall_spot_; }

private:
    void survey();
    void mark_ground(std::span<const LevelObject> shapes);

    Level level_;
    int reloads_seen_ = 0;
    std::vector<Prop> props_;
    std::optional<Vec2> stall_spot_;
    FloatRect bounds_;
    /// The ground is kept in squares that are smaller than a tile.
    float square_side_ = 1;
    Size squares_;
    std::vector<Ground> ground_;
};

} // namespace flipbook::app::town
