#include "c/flips.hpp"

using namespace flipbook;
using namespace flipbook::c;

namespace {

MapTile map_tile_of(const flipbook_tile& given) {
    return given.frame == -1 ? MapTile{}
                             : with_flips(MapTile{choice<std::uint16_t>(given.frame, MapTile::none - 1,
                                                                        "a tile's frame, unless it is -1,")},
                                          given.flips);
}

} // namespace

flipbook_status flipbook_tileset_create(const flipbook_sheet* sheet, const flipbook_tileset_options* options,
                                        flipbook_tileset** tileset) {
    return guarded(__func__, [&] {
        const flipbook_tileset_options given = options_or_defaults(options);
        TilesetOptions chosen{{given.cell_width, given.cell_height}};
        for (const flipbook_tile_animation& animation :
             array_of(given.animations, given.animation_count, "animations")) {
            const std::span frames = array_of(animation.frames, animation.frame_count, "frames");
            chosen.animations.push_back(
                {.frames = {frames.begin(), frames.end()}, .durations = {FrameTime::fps(animation.fps)}});
        }
        create(tileset, [&] { return Tileset(*sheet_of(sheet), chosen); });
    });
}

flipbook_status flipbook_tileset_destroy(flipbook_tileset* tileset) {
    return destroy(__func__, tileset);
}

flipbook_status flipbook_tile_layer_create(int32_t width, int32_t height, flipbook_tile_layer** layer) {
    return guarded(__func__, [&] { create(layer, [&] { return TileLayer({width, height}); }); });
}

flipbook_status flipbook_tile_layer_destroy(flipbook_tile_layer* layer) {
    return destroy(__func__, layer);
}

flipbook_status flipbook_tile_layer_set(flipbook_tile_layer* layer, flipbook_cells cells, const flipbook_tile* tiles) {
    return guarded(__func__, [&] {
        const auto own = object_of(layer);
        const auto block = std::bit_cast<Rect>(cells);
        if (std::min({block.x, block.y, block.width, block.height}) < 0 || block.width > own->size().width - block.x ||
            block.height > own->size().height - block.y) {
            fail(ErrorCode::invalid_argument, "the cells ", block, " do not lie in a layer of ", own->size());
        }
        const std::span given = array_of(tiles, static_cast<std::size_t>(block.width) * block.height, "tiles");
        // So that a bad tile changes none.
        std::for_each(given.begin(), given.end(), map_tile_of);
        for (int i = 0; i < std::ssize(given); ++i) {
            own->at(block.x + i % block.width, block.y + i / block.width) = map_tile_of(given[i]);
        }
    });
}

flipbook_status flipbook_tile_layer_get(const flipbook_tile_layer* layer, int32_t x, int32_t y, flipbook_tile* tile) {
    return guarded(__func__, [&] {
        const auto own = object_of(layer);
        const MapTile found = own->contains(x, y) ? own->at(x, y) : MapTile{};
        required(tile, "tile") = {found.frame == MapTile::none ? -1 : found.frame, flips_of(found)};
    });
}

flipbook_status flipbook_list_add_tiles(flipbook_list* list, const flipbook_tileset* tileset,
                                        const flipbook_sprite* like, const flipbook_tile_layer* layer,
                                        const flipbook_camera* camera) {
    return guarded(__func__, [&] {
        object_of(tileset)->add(*list_of(list), sprite_of(like), *object_of(layer), camera_of(camera));
    });
}

flipbook_status flipbook_list_add_cells(flipbook_list* list, const flipbook_tileset* tileset,
                                        const flipbook_sprite* like, const flipbook_tile_layer* layer,
                                        flipbook_cells cells) {
    return guarded(__func__, [&] {
        object_of(tileset)->add_cells(*list_of(list), sprite_of(like), *object_of(layer), std::bit_cast<Rect>(cells));
    });
}

flipbook_status flipbook_list_add_backdrop(flipbook_list* list, const flipbook_sprite* like,
                                           const flipbook_sheet* sheet, const flipbook_camera* camera, int64_t now,
                                           flipbook_vec2 parallax, int32_t repeat_x, int32_t repeat_y) {
    return guarded(__func__, [&] {
        add_backdrop(*list_of(list), sprite_of(like), *sheet_of(sheet), camera_of(camera), Time(now),
                     {parallax, repeat_x != 0, repeat_y != 0});
    });
}
