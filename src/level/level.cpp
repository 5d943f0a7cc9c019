#include "base/list_nodes.hpp"
#include "base/message.hpp"
#include "level/level_drawing.hpp"
#include "level/level_tiles.hpp"
#include "level/object_shapes.hpp"
#include "level/shared_level.hpp"

namespace flipbook {

using namespace detail;

namespace {

void add_to_list(SpriteList& list, const std::shared_ptr<SharedLevel>& level, const Extent& area,
                 std::optional<Point> eye) {
    if (list.y_axis() != level->data.y_axis()) {
        fail(ErrorCode::invalid_argument, level->data.origin.source,
             ": the list's y axis is not the level's; give both the same YAxis");
    }
    Access::nodes(list).keep(level);
    Access::nodes(list).has_layout = true;
    add_level(list, level->data, level->id(), area, eye);
}

TileCode required_code(const LevelData& level, const LevelTile& tile) {
    const std::optional<TileCode> code = code_of(level, tile);
    if (!code && code_of(level, {tile.tileset, tile.id})) {
        fail(ErrorCode::invalid_argument, level.origin.source,
             level.turns_tiles() ? ": a hexagonal level's tiles have 0 to 3 turns, and no diagonal flip"
                                 : ": only a hexagonal level's tiles have turns");
    }
    if (!code) {
        fail(ErrorCode::not_found, level.origin.source, ": there is no tile ", tile.id, " in tileset ", tile.tileset);
    }
    return *code;
}

void require_cell(const LevelData& level, std::size_t layer, LevelCell cell) {
    if (!has_cell(level, layer, cell)) {
        fail(ErrorCode::not_found, level.origin.source, ": layer \"", level.layer_records[layer].path,
             "\" has no cell ", cell.x, ",", cell.y);
    }
}

} // namespace

Level Level::load(const std::filesystem::path& path, const LevelOptions& options) {
    return Level(SharedLevel::load(path, options));
}

void Level::add(SpriteList& list, const Camera& camera) const {
    // For snapping.
    constexpr int spare = 1;
    const Affine to_group = Access::nodes(list).open_to_world().inverse();
    Extent seen;
    for (const int x : {-spare, camera.viewport.width + spare}) {
        for (const int y : {-spare, camera.viewport.height + spare}) {
            seen.include(to_group(camera.to_world({x, y})));
        }
    }
    add_to_list(list, shared_, seen, to_group(camera.bounded_center()));
}

void Level::add_area(SpriteList& list, FloatRect area) const {
    add_to_list(list, shared_, extent_of(area), std::nullopt);
}

const std::string& Level::name() const {
    return shared_->data.name;
}

LevelOrientation Level::orientation() const {
    return shared_->data.orientation;
}

FloatRect Level::bounds() const {
    return rect_of(shared_->data.to_world(shared_->data.extent));
}

std::optional<Color> Level::background() const {
    return shared_->data.background;
}

const Property& Level::properties() const {
    return shared_->data.properties;
}

std::span<const ProjectLevel> Level::project_levels() const {
    return shared_->data.project_levels;
}

const Sheet& Level::sheet() const {
    return shared_->sheet();
}

int Level::reloads() const {
    return shared_->reloads;
}

std::span<const LevelLayer> Level::layers() const {
    return shared_->data.layers;
}

std::optional<std::size_t> Level::find_layer(std::string_view name) const {
    return layer_named(shared_->data, name);
}

std::size_t Level::layer_index(LayerRef layer) const {
    const std::size_t index = layer.index_
                                  ? static_cast<std::size_t>(std::clamp<std::int64_t>(*layer.index_, -1, INT32_MAX))
                                  : find_layer(layer.name_).value_or(SIZE_MAX);
    if (index >= layers().size()) {
        no_such_layer(shared_->data, layer.index_ ? message(*layer.index_) : message("\"", layer.name_, "\""));
    }
    return index;
}

void Level::set_visible(LayerRef layer, bool visible) {
    const std::size_t index = layer_index(layer);
    shared_->data.layers[index].visible = visible;
    shared_->data.layer_records[index].has_set_visible = true;
}

void Level::set_opacity(LayerRef layer, float opacity) {
    const std::size_t index = layer_index(layer);
    shared_->data.layers[index].opacity = std::fmin(std::fmax(opacity, 0.0F), 1.0F);
    shared_->data.layer_records[index].has_set_opacity = true;
}

void Level::set_tint(LayerRef layer, Color tint) {
    const std::size_t index = layer_index(layer);
    shared_->data.layers[index].tint = tint;
    shared_->data.layer_records[index].has_set_tint = true;
}

std::span<const LevelObject> Level::objects() const {
    return shared_->data.objects;
}

const LevelObject* Level::find_object(std::string_view name) const {
    const std::span all = objects();
    const auto found = std::find_if(all.begin(), all.end(), [&](const LevelObject& own) { return own.name == name; });
    return found != all.end() ? &*found : nullptr;
}

const LevelObject* Level::find_object(const ObjectId& id) const {
    const auto found = shared_->data.objects_by_id.find(id.text);
    return found != shared_->data.objects_by_id.end() ? &objects()[found->second] : nullptr;
}

std::vector<const LevelObject*> Level::objects_of(std::string_view class_name) const {
    std::vector<const LevelObject*> found;
    for (const LevelObject& object : objects()) {
        if (object.class_name == class_name) {
            found.push_back(&object);
        }
    }
    return found;
}

void Level::set_visible(const ObjectId& id, bool visible) {
    LevelData& level = shared_->data;
    const auto found = level.objects_by_id.find(id.text);
    if (found == level.objects_by_id.end()) {
        fail(ErrorCode::not_found, level.origin.source, ": there is no object with the id \"", id.text, "\"");
    }
    level.objects[found->second].visible = level.shown_objects[id.text] = visible;
}

std::span<const LevelTileset> Level::tilesets() const {
    return shared_->data.tilesets;
}

int Level::tileset_index(std::string_view name) const {
    const std::vector<LevelTileset>& all = shared_->data.tilesets;
    const auto found = std::find_if(all.begin(), all.end(), [&](const LevelTileset& own) { return own.name == name; });
    if (found == all.end()) {
        fail(ErrorCode::not_found, shared_->data.origin.source, ": there is no tileset \"", name,
             "\"; the tilesets are ", list_names(all, &LevelTileset::name));
    }
    return static_cast<int>(found - all.begin());
}

const TileInfo& Level::info(const LevelTile& tile) const {
    static const TileInfo nothing;
    required_code(shared_->data, tile);
    const std::map<int, TileInfo>& infos = shared_->data.tileset_records[tile.tileset].infos;
    const auto found = infos.find(tile.id);
    return found != infos.end() ? found->second : nothing;
}

Sprite Level::sprite(const LevelTile& tile, const Sprite& like) const {
    const LevelData& level = shared_->data;
    const TileCode code = required_code(level, tile);
    Sprite own = like;
    own.sheet = shared_->id();
    own.playback = level.look_of(code & number_bits).playback;
    // A sprite by itself has no seams to mind, so a mirror and a quarter turn will do for the diagonal flip.
    const Vec2 scale = flipped(like.scale, code);
    own.scale = tile.flip_diagonal ? Vec2{scale.y, -scale.x} : scale;
    const double half_turns = tile.flip_diagonal ? 0.5 : tile.turns / 3.0;
    own.rotation += static_cast<float>(half_turns * std::numbers::pi) * y_sign(level.y_axis());
    return own;
}

LevelCell Level::cell_at(LayerRef layer, Vec2 point) const {
    const LevelData& level = shared_->data;
    const LayerRecord& record = level.layer_records[layer_index(layer)];
    const Point way = Point(point) - level.to_world.origin;
    return record.tiling.cell_at(Point{way.x / level.to_world.x_axis.x, way.y / level.to_world.y_axis.y} -
                                 record.offset);
}

Vec2 Level::cell_center(LayerRef layer, LevelCell cell) const {
    const LayerRecord& record = shared_->data.layer_records[layer_index(layer)];
    return shared_->data.to_world(record.tiling.center(cell) + record.offset).rounded();
}

std::optional<LevelTile> Level::tile(LayerRef layer, LevelCell cell) const {
    const LayerRecord& record = shared_->data.layer_records[layer_index(layer)];
    TileCode top = 0;
    for_each_stacked(record, record.tiles.at(cell), [&](const StackedTile& stacked) { top = stacked.code; });
    return top != 0 ? std::optional(tile_of(shared_->data, top)) : std::nullopt;
}

std::vector<LevelTile> Level::tiles(LayerRef layer, LevelCell cell) const {
    const LayerRecord& record = shared_->data.layer_records[layer_index(layer)];
    std::vector<LevelTile> stack;
    for_each_stacked(record, record.tiles.at(cell),
                     [&](const StackedTile& stacked) { stack.push_back(tile_of(shared_->data, stacked.code)); });
    return stack;
}

void Level::set_tile(LayerRef layer, LevelCell cell, const std::optional<LevelTile>& tile) {
    const std::size_t index = layer_index(layer);
    require_cell(shared_->data, index, cell);
    shared_->set_tile(index, cell, tile ? required_code(shared_->data, *tile) : 0);
}

int Level::value(LayerRef layer, LevelCell cell) const {
    return static_cast<int>(shared_->data.layer_records[layer_index(layer)].values.at(cell));
}

void Level::set_value(LayerRef layer, LevelCell cell, int value) {
    const std::size_t index = layer_index(layer);
    require_cell(shared_->data, index, cell);
    if (value < 0) {
        fail(ErrorCode::invalid_argument, shared_->data.origin.source, ": a cell's value cannot be ", value);
    }
    shared_->data.layer_records[index].values.change(cell, static_cast<std::uint32_t>(value));
}

std::vector<LevelObject> Level::shapes(LayerRef layer, LevelCell cell) const {
    const LevelData& level = shared_->data;
    const std::size_t index = layer_index(layer);
    const LayerRecord& record = level.layer_records[index];
    std::vector<LevelObject> found;
    for_each_stacked(record, record.tiles.at(cell), [&](const StackedTile& stacked) {
        const Point anchor = record.tiling.anchor(cell) + record.offset + stacked.shift;
        add_tile_shapes(found, level, tile_of(level, stacked.code),
                        tile_sprite(level, stacked.code, level.look_of(stacked.code), anchor), index);
    });
    return found;
}

std::vector<LevelObject> Level::shapes(const LevelObject& object) const {
    std::vector<LevelObject> found;
    if (object.tile && object.sprite) {
        required_code(shared_->data, *object.tile);
        add_tile_shapes(found, shared_->data, *object.tile, *object.sprite, object.layer);
    }
    return found;
}

} // namespace flipbook
