#include "apps/demo/town/map.hpp"

#include "apps/shell/open_sheet.hpp"

#include <algorithm>
#include <cmath>

namespace flipbook::app::town {
namespace {

constexpr const char* props_layer = "Props";

/// The number of names if it is none of them.
template <std::size_t count>
std::size_t place_among(const std::array<std::string_view, count>& names, std::string_view name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

Prop prop_of(const LevelObject& object, const Sprite& sprite) {
    constexpr std::array<std::string_view, prop_kinds - 1> kinds{"house", "tree",  "bush",    "lamp",
                                                                 "fence", "stall", "fountain"};
    // A property of the wrong type, saved while the town runs, must not end it.
    const auto* const roof = std::get_if<std::int64_t>(&object.properties["roof"].value);
    const auto* const leaves = std::get_if<std::string>(&object.properties["leaves"].value);
    return {static_cast<PropKind>(place_among(kinds, object.class_name)),
            {object.bounds.x + object.bounds.width / 2, object.bounds.y + object.bounds.height},
            sprite,
            roof != nullptr ? static_cast<std::size_t>(*roof) : 0,
            leaves != nullptr ? *leaves : ""};
}

} // namespace

Level town_level(const Path& path) {
    const LevelOptions options{.standing = {props_layer}};
    return path.empty() ? art_level("town/town.tmx", options) : Level::load(path, options);
}

Map::Map(const Level& level) : level_(level) {
    level_.set_visible(props_layer, false);
    survey();
}

void Map::update() {
    if (std::exchange(reloads_seen_, level_.reloads()) != level_.reloads()) {
        survey();
    }
}

void Map::survey() {
    constexpr float most_squares_a_side = 2048;
    bounds_ = level_.bounds();
    square_side_ = std::max(4.0F, std::max(bounds_.width, bounds_.height) / most_squares_a_side);
    squares_ = {static_cast<int>(bounds_.width / square_side_) + 1,
                static_cast<int>(bounds_.height / square_side_) + 1};
    ground_.assign(static_cast<std::size_t>(squares_.width) * squares_.height, Ground::grass);
    for (std::size_t layer = 0; layer < level_.layers().size(); ++layer) {
        const Rect cells = level_.layer(layer).cells;
        for (int y = cells.y; y < cells.y + cells.height; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                mark_ground(level_.shapes(layer, {x, y}));
            }
        }
    }
    props_.clear();
    stall_spot_.reset();
    const std::size_t layer_of_props = level_.layer_index(props_layer);
    for (const LevelObject& object : level_.objects()) {
        mark_ground(level_.shapes(object));
        mark_ground({&object, 1});
        if (object.sprite && object.visible && object.layer == layer_of_props) {
            const Prop& prop = props_.emplace_back(prop_of(object, *object.sprite));
            stall_spot_ = prop.kind == PropKind::stall ? prop.at - Vec2{0, 10} : stall_spot_;
        }
    }
}

void Map::mark_ground(std::span<const LevelObject> shapes) {
    constexpr std::array<std::string_view, 6> grounds{"grass", "road", "paving", "water", "hurdle", "wall"};
    const auto within = [](float square, int count) { return static_cast<int>(std::clamp<double>(square, 0, count)); };
    for (const LevelObject& shape : shapes) {
        const std::size_t ground = place_among(grounds, shape.class_name);
        const Vec2 low = Vec2{shape.bounds.x - bounds_.x, shape.bounds.y - bounds_.y} / square_side_;
        const Vec2 high = low + Vec2{shape.bounds.width, shape.bounds.height} / square_side_;
        for (int y = within(low.y, squares_.height);
             ground < grounds.size() && y < within(std::ceil(high.y), squares_.height); ++y) {
            for (int x = within(low.x, squares_.width); x < within(std::ceil(high.x), squares_.width); ++x) {
                ground_[y * squares_.width + x] = static_cast<Ground>(ground);
            }
        }
    }
}

Ground Map::ground_at(Vec2 point) const {
    if (!bounds_.contains(point)) {
        return Ground::wall;
    }
    const Vec2 square = (point - Vec2{bounds_.x, bounds_.y}) / square_side_;
    return ground_[std::min(static_cast<int>(square.y), squares_.height - 1) * squares_.width +
                   std::min(static_cast<int>(square.x), squares_.width - 1)];
}

Vec2 Map::start() const {
    const LevelObject* const mark = level_.find_object("start");
    return mark != nullptr ? mark->position : Vec2{bounds_.x + bounds_.width / 2, bounds_.y + bounds_.height / 2};
}

} // namespace flipbook::app::town
