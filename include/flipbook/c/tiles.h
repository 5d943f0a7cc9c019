#ifndef FLIPBOOK_C_TILES_H
#define FLIPBOOK_C_TILES_H

// Tiles and backdrops

#include <flipbook/c/camera.h>
#include <flipbook/c/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The frames of a sheet, made ready to draw maps with.
typedef struct flipbook_tileset flipbook_tileset;
/// A grid of tiles, row by row from the top left.
typedef struct flipbook_tile_layer flipbook_tile_layer;

/// How a tile is mirrored. Join these with `|`.
enum flipbook_flip {
    FLIPBOOK_FLIP_X = 1,       ///< Left and right are swapped.
    FLIPBOOK_FLIP_Y = 2,       ///< The top and the bottom are swapped.
    FLIPBOOK_FLIP_DIAGONAL = 4 ///< x and y are swapped, before the other two.
};

/// One cell of a tile layer.
typedef struct flipbook_tile {
    int32_t frame; ///< A frame of the tileset's sheet, or -1 in an empty cell.
    int32_t flips; ///< Any of `flipbook_flip`.
} flipbook_tile;

/// A tile that shows the first of these `frames` plays all `frame_count` of them, at `fps`.
typedef struct flipbook_tile_animation {
    const int32_t* frames;
    size_t frame_count;
    double fps;
} flipbook_tile_animation;

/// How the frames of a sheet become tiles.
typedef struct flipbook_tileset_options {
    uint32_t size; ///< `sizeof` this struct.
    /// `cell_width` and `cell_height` are the step from cell to cell. If they are not set, it is the size of a tile.
    int32_t cell_width, cell_height;
    const flipbook_tile_animation* animations; ///< Those of a Tiled tileset play without being given.
    size_t animation_count;                    ///< How many there are.
} flipbook_tileset_options;

/// Makes tiles of a sheet's frames.
FLIPBOOK_API flipbook_status flipbook_tileset_create(const flipbook_sheet* sheet,
                                                     const flipbook_tileset_options* options,
                                                     flipbook_tileset** tileset);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_tileset_destroy(flipbook_tileset* tileset);
/// An empty layer of up to 32,768 cells each way.
FLIPBOOK_API flipbook_status flipbook_tile_layer_create(int32_t width, int32_t height, flipbook_tile_layer** layer);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_tile_layer_destroy(flipbook_tile_layer* layer);
/// Sets a block of cells from an array with one tile for each, row by row. The block must lie inside the layer.
FLIPBOOK_API flipbook_status flipbook_tile_layer_set(flipbook_tile_layer* layer, flipbook_cells cells,
                                                     const flipbook_tile* tiles);
/// Gives the tile in a cell. One outside the layer is empty.
FLIPBOOK_API flipbook_status flipbook_tile_layer_get(const flipbook_tile_layer* layer, int32_t x, int32_t y,
                                                     flipbook_tile* tile);
/// Adds the tiles that the camera may see. The position of `like` is the layer's top left.
FLIPBOOK_API flipbook_status flipbook_list_add_tiles(flipbook_list* list, const flipbook_tileset* tileset,
                                                     const flipbook_sprite* like, const flipbook_tile_layer* layer,
                                                     const flipbook_camera* camera);
/// Adds a block of cells, seen or not: for a crowd, or a view that is no camera.
FLIPBOOK_API flipbook_status flipbook_list_add_cells(flipbook_list* list, const flipbook_tileset* tileset,
                                                     const flipbook_sprite* like, const flipbook_tile_layer* layer,
                                                     flipbook_cells cells);
/// Repeats a sprite of that sheet over all that the camera sees, along each axis whose flag is not 0. A `parallax` of 1
/// moves with the world, and 0 not at all.
FLIPBOOK_API flipbook_status flipbook_list_add_backdrop(flipbook_list* list, const flipbook_sprite* like,
                                                        const flipbook_sheet* sheet, const flipbook_camera* camera,
                                                        int64_t now, flipbook_vec2 parallax, int32_t repeat_x,
                                                        int32_t repeat_y);

#ifdef __cplusplus
}
#endif

#endif
