#include "c/flips.hpp"

using namespace flipbook;
using namespace flipbook::c;

// They are inline so that a build with no readers, which calls none of them, leaves them out.
namespace {

static_assert(static_cast<int>(LevelObject::Shape::polyline) == FLIPBOOK_OBJECT_POLYLINE &&
              static_cast<int>(LevelLayer::Kind::group) == FLIPBOOK_LAYER_OF_LAYERS);

inline LevelTile level_tile_of(const flipbook_level_tile& given) {
    return with_flips(LevelTile{.tileset = given.tileset, .id = given.id, .turns = given.turns}, given.flips);
}

inline flipbook_level_tile level_tile_for_c(const std::optional<LevelTile>& tile) {
    return tile ? flipbook_level_tile{tile->tileset, tile->id, flips_of(*tile), tile->turns}
                : flipbook_level_tile{0, -1, 0, 0};
}

inline flipbook_level_object object_for_c(const LevelObject& object) {
    return {object.id.text.c_str(),
            object.name.c_str(),
            object.class_name.c_str(),
            object.text.c_str(),
            static_cast<std::int32_t>(object.layer),
            static_cast<std::int32_t>(object.shape),
            object.position,
            object.rotation,
            object.visible ? 1 : 0,
            reinterpret_cast<const flipbook_vec2*>(object.points.data()),
            object.points.size(),
            std::bit_cast<flipbook_rect>(object.bounds),
            level_tile_for_c(object.tile),
            std::bit_cast<flipbook_sprite>(object.sprite.value_or(Sprite{}))};
}

inline std::int32_t index_of_object(const Level& level, const LevelObject* object) {
    return object != nullptr ? static_cast<std::int32_t>(object - level.objects().data()) : -1;
}

inline void hand_over_shapes(LevelHolder& holder, std::vector<LevelObject> found, const flipbook_level_object** shapes,
                             std::size_t* count) {
    required(shapes, "shapes");
    required(count, "count");
    holder.shapes = std::move(found);
    holder.shapes_for_c.resize(holder.shapes.size());
    std::transform(holder.shapes.begin(), holder.shapes.end(), holder.shapes_for_c.begin(), object_for_c);
    *shapes = holder.shapes_for_c.data();
    *count = holder.shapes_for_c.size();
}

} // namespace

flipbook_status flipbook_level_load(const char* path, const flipbook_level_options* options, flipbook_level** level) {
    return with_readers(__func__, [&](auto...) {
        const flipbook_level_options given = options_or_defaults(options);
        const LevelOptions chosen{.level = text_or_empty(given.level),
                                  .standing = names_of(given.standing, given.standing_count, "standing layers"),
                                  .sprite_layer = given.sprite_layer,
                                  .position = given.position,
                                  .scale = given.scale != 0 ? given.scale : 1,
                                  .y_axis = y_axis_of(given.y_axis),
                                  .root = detail::path_from(text_or_empty(given.root)),
                                  .filter = own_filter_of(given)};
        create(level, [&] { return LevelHolder{Level::load(detail::path_from(required_text(path, "path")), chosen)}; });
    });
}

flipbook_status flipbook_level_destroy(flipbook_level* level) {
    return destroy(__func__, level);
}

flipbook_status flipbook_list_add_level(flipbook_list* list, const flipbook_level* level,
                                        const flipbook_camera* camera) {
    return with_readers(__func__, [&](auto...) { object_of(level)->level.add(*list_of(list), camera_of(camera)); });
}

flipbook_status flipbook_list_add_level_area(flipbook_list* list, const flipbook_level* level, flipbook_rect area) {
    return with_readers(
        __func__, [&](auto...) { object_of(level)->level.add_area(*list_of(list), std::bit_cast<FloatRect>(area)); });
}

flipbook_status flipbook_level_describe(const flipbook_level* level, flipbook_level_info* info) {
    return with_readers(__func__, [&](auto...) {
        const Level own = object_of(level)->level;
        required(info, "info") = {own.name().c_str(),
                                  std::bit_cast<flipbook_rect>(own.bounds()),
                                  std::bit_cast<flipbook_color>(own.background().value_or(Color{0, 0, 0, 0})),
                                  count_for_c(own.layers()),
                                  count_for_c(own.objects()),
                                  count_for_c(own.tilesets()),
                                  own.reloads()};
    });
}

flipbook_status flipbook_level_find_layer(const flipbook_level* level, const char* name, int32_t* layer) {
    return with_readers(__func__, [&](auto...) {
        required(layer, "layer") =
            static_cast<std::int32_t>(object_of(level)->level.layer_index(required_text(name, "name")));
    });
}

flipbook_status flipbook_level_get_layer(const flipbook_level* level, int32_t layer, flipbook_level_layer* info) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(level);
        const LevelLayer& found = own->level.layer(layer);
        required(info, "info") = {found.name.c_str(),
                                  found.class_name.c_str(),
                                  static_cast<std::int32_t>(found.kind),
                                  found.parent ? static_cast<std::int32_t>(*found.parent) : -1,
                                  found.visible ? 1 : 0,
                                  found.opacity,
                                  std::bit_cast<flipbook_color>(found.tint),
                                  std::bit_cast<flipbook_cells>(found.cells),
                                  found.cell_size.width,
                                  found.cell_size.height,
                                  found.sprite_layer};
    });
}

flipbook_status flipbook_level_set_layer_visible(flipbook_level* level, int32_t layer, int32_t visible) {
    return with_readers(__func__, [&](auto...) { object_of(level)->level.set_visible(layer, visible != 0); });
}

flipbook_status flipbook_level_set_layer_opacity(flipbook_level* level, int32_t layer, float opacity) {
    return with_readers(__func__, [&](auto...) { object_of(level)->level.set_opacity(layer, opacity); });
}

flipbook_status flipbook_level_set_layer_tint(flipbook_level* level, int32_t layer, flipbook_color tint) {
    return with_readers(__func__, [&](auto...) { object_of(level)->level.set_tint(layer, color_of(tint)); });
}

flipbook_status flipbook_level_find_object(const flipbook_level* level, const char* name, int32_t* object) {
    return with_readers(__func__, [&](auto...) {
        const Level own = object_of(level)->level;
        required(object, "object") = index_of_object(own, own.find_object(required_text(name, "name")));
    });
}

flipbook_status flipbook_level_find_object_by_id(const flipbook_level* level, const char* id, int32_t* object) {
    return with_readers(__func__, [&](auto...) {
        const Level own = object_of(level)->level;
        required(object, "object") = index_of_object(own, own.find_object(ObjectId{required_text(id, "id")}));
    });
}

flipbook_status flipbook_level_get_object(const flipbook_level* level, int32_t object, flipbook_level_object* info) {
    return with_readers(__func__, [&](auto...) {
        required(info, "info") = object_for_c(item_of(object_of(level)->level.objects(), object, "object"));
    });
}

flipbook_status flipbook_level_set_object_visible(flipbook_level* level, int32_t object, int32_t visible) {
    return with_readers(__func__, [&](auto...) {
        Level own = object_of(level)->level;
        own.set_visible(item_of(own.objects(), object, "object").id, visible != 0);
    });
}

flipbook_status flipbook_level_find_tileset(const flipbook_level* level, const char* name, int32_t* tileset) {
    return with_readers(__func__, [&](auto...) {
        required(tileset, "tileset") = object_of(level)->level.tileset_index(required_text(name, "name"));
    });
}

flipbook_status flipbook_level_tile_class(const flipbook_level* level, flipbook_level_tile tile,
                                          const char** class_name) {
    return with_readers(__func__, [&](auto...) {
        required(class_name, "class_name") = object_of(level)->level.info(level_tile_of(tile)).class_name.c_str();
    });
}

flipbook_status flipbook_level_tile_sprite(const flipbook_level* level, flipbook_level_tile tile,
                                           flipbook_sprite* sprite) {
    return with_readers(__func__, [&](auto...) {
        required(sprite, "sprite") =
            std::bit_cast<flipbook_sprite>(object_of(level)->level.sprite(level_tile_of(tile)));
    });
}

flipbook_status flipbook_level_cell_at(const flipbook_level* level, int32_t layer, flipbook_vec2 point,
                                       flipbook_cell* cell) {
    return with_readers(__func__, [&](auto...) {
        required(cell, "cell") = std::bit_cast<flipbook_cell>(object_of(level)->level.cell_at(layer, point));
    });
}

flipbook_status flipbook_level_cell_center(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                           flipbook_vec2* center) {
    return with_readers(__func__, [&](auto...) {
        required(center, "center") = object_of(level)->level.cell_center(layer, {cell.x, cell.y});
    });
}

flipbook_status flipbook_level_get_tile(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                        flipbook_level_tile* tile) {
    return with_readers(__func__, [&](auto...) {
        required(tile, "tile") = level_tile_for_c(object_of(level)->level.tile(layer, {cell.x, cell.y}));
    });
}

flipbook_status flipbook_level_set_tile(flipbook_level* level, int32_t layer, flipbook_cell cell,
                                        flipbook_level_tile tile) {
    return with_readers(__func__, [&](auto...) {
        object_of(level)->level.set_tile(layer, {cell.x, cell.y},
                                         tile.id == -1 ? std::nullopt : std::optional(level_tile_of(tile)));
    });
}

flipbook_status flipbook_level_get_value(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                         int32_t* value) {
    return with_readers(__func__, [&](auto...) {
        required(value, "value") = object_of(level)->level.value(layer, {cell.x, cell.y});
    });
}

flipbook_status flipbook_level_set_value(flipbook_level* level, int32_t layer, flipbook_cell cell, int32_t value) {
    return with_readers(__func__, [&](auto...) { object_of(level)->level.set_value(layer, {cell.x, cell.y}, value); });
}

flipbook_status flipbook_level_cell_shapes(flipbook_level* level, int32_t layer, flipbook_cell cell,
                                           const flipbook_level_object** shapes, size_t* count) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(level);
        hand_over_shapes(*own, own->level.shapes(layer, {cell.x, cell.y}), shapes, count);
    });
}

flipbook_status flipbook_level_object_shapes(flipbook_level* level, int32_t object,
                                             const flipbook_level_object** shapes, size_t* count) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(level);
        hand_over_shapes(*own, own->level.shapes(item_of(own->level.objects(), object, "object")), shapes, count);
    });
}
