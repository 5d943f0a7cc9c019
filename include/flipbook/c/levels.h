#ifndef FLIPBOOK_C_LEVELS_H
#define FLIPBOOK_C_LEVELS_H

// Levels from Tiled and LDtk

#include <flipbook/c/tiles.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A map from Tiled or a level from LDtk, with its art. Its positions are in the world, and the text and arrays that it
/// gives last until it is destroyed or reloaded. A build without `FLIPBOOK_READERS` has no levels.
typedef struct flipbook_level flipbook_level;

/// How a level is loaded.
typedef struct flipbook_level_options {
    uint32_t size;               ///< `sizeof` this struct.
    const char* level;           ///< Which level of an LDtk project: the first if it is not set.
    const char* const* standing; ///< The names of the layers that characters stand among.
    size_t standing_count;       ///< How many there are.
    int16_t sprite_layer;        ///< The layer of your characters.
    flipbook_vec2 position;      ///< Where in the world the editor's origin goes.
    float scale;                 ///< World units for each of the editor's pixels: 1 if it is not set.
    int32_t y_axis;              ///< A `flipbook_y_axis`.
    /// `has_filter`, `filter` and `root` are as in `flipbook_sheet_options`.
    int32_t has_filter, filter;
    const char* root;
} flipbook_level_options;

/// A level as a whole.
typedef struct flipbook_level_info {
    const char* name;          ///< Its own, or its file's.
    flipbook_rect bounds;      ///< The rectangle round its cells, for a camera.
    flipbook_color background; ///< The colour to clear to. It is transparent if the level has none.
    /// How many `layers`, `objects` and `tilesets` it has.
    int32_t layers, objects, tilesets;
    int32_t reloads; ///< When this grows, rebuild what you have made from it.
} flipbook_level_info;

/// What a level's layer holds.
enum flipbook_layer_kind {
    FLIPBOOK_LAYER_OF_TILES = 0,   ///< Cells: a tile, auto or IntGrid layer.
    FLIPBOOK_LAYER_OF_OBJECTS = 1, ///< Objects or entities.
    FLIPBOOK_LAYER_OF_IMAGE = 2,   ///< One picture.
    FLIPBOOK_LAYER_OF_LAYERS = 3   ///< The layers that have it as their parent.
};

/// One of a level's layers.
typedef struct flipbook_level_layer {
    /// Its `name` and `class_name` in the editor.
    const char *name, *class_name;
    int32_t kind;   ///< A `flipbook_layer_kind`.
    int32_t parent; ///< The index of its group, or -1.
    /// Its own settings: `visible`, which is 1 or 0, `opacity` and `tint`.
    int32_t visible;
    float opacity;
    flipbook_color tint;
    flipbook_cells cells; ///< Those that it has.
    /// The `cell_width` and `cell_height`, in the editor's pixels.
    int32_t cell_width, cell_height;
    int16_t sprite_layer; ///< The layer of its sprites.
} flipbook_level_layer;

/// A cell's `x` and `y`, as the editor counts them.
typedef struct flipbook_cell {
    int32_t x, y;
} flipbook_cell;

/// A tile as it is placed in a level.
typedef struct flipbook_level_tile {
    int32_t tileset; ///< The index of a tileset of the level.
    int32_t id;      ///< Its number in that tileset, or -1 for no tile.
    int32_t flips;   ///< Any of `flipbook_flip`.
    int32_t turns;   ///< In a hexagonal level, 0 to 3 turns of 60 degrees.
} flipbook_level_tile;

/// What an object's points mean.
enum flipbook_object_shape {
    FLIPBOOK_OBJECT_RECTANGLE = 0, ///< Its four corners, clockwise from the top left.
    FLIPBOOK_OBJECT_ELLIPSE = 1,   ///< The corners of the box that it fits.
    FLIPBOOK_OBJECT_CAPSULE = 2,   ///< The same, for a capsule.
    FLIPBOOK_OBJECT_TILE = 3,      ///< The same, for a tile.
    FLIPBOOK_OBJECT_TEXT = 4,      ///< The same, for a text.
    FLIPBOOK_OBJECT_POINT = 5,     ///< That one point.
    FLIPBOOK_OBJECT_POLYGON = 6,   ///< Its corners.
    FLIPBOOK_OBJECT_POLYLINE = 7   ///< Its points, which are not joined up at the end.
};

/// An object of Tiled's, an entity of LDtk's, or one of a tile's collision shapes.
typedef struct flipbook_level_object {
    /// Its `id` stays the same when the level is edited. Its `name`, its `class_name` and a text object's `text` may be
    /// empty.
    const char *id, *name, *class_name, *text;
    int32_t layer;               ///< The index of a layer of the level.
    int32_t shape;               ///< A `flipbook_object_shape`.
    flipbook_vec2 position;      ///< The point that the editor places and turns it by.
    float rotation;              ///< In radians.
    int32_t visible;             ///< 1 or 0, whatever its layer's setting is.
    const flipbook_vec2* points; ///< After its rotation.
    size_t point_count;          ///< How many there are.
    flipbook_rect bounds;        ///< The rectangle round those.
    flipbook_level_tile tile;    ///< What a tile object shows.
    flipbook_sprite sprite;      ///< That tile in its place. Any other object's has no art.
} flipbook_level_object;

/// Opens a `.tmx`, `.tmj` or `.ldtk` file.
FLIPBOOK_API flipbook_status flipbook_level_load(const char* path, const flipbook_level_options* options,
                                                 flipbook_level** level);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_level_destroy(flipbook_level* level);
/// Adds all that the camera may see.
FLIPBOOK_API flipbook_status flipbook_list_add_level(flipbook_list* list, const flipbook_level* level,
                                                     const flipbook_camera* camera);
/// Adds all that touches a part of the world, with no parallax: for a crowd, or a view that is no camera.
FLIPBOOK_API flipbook_status flipbook_list_add_level_area(flipbook_list* list, const flipbook_level* level,
                                                          flipbook_rect area);
/// Describes it.
FLIPBOOK_API flipbook_status flipbook_level_describe(const flipbook_level* level, flipbook_level_info* info);

/// Gives the index of the layer of that name, or of "Group/Layer". If there is none, the error lists the layers.
FLIPBOOK_API flipbook_status flipbook_level_find_layer(const flipbook_level* level, const char* name, int32_t* layer);
/// Describes a layer.
FLIPBOOK_API flipbook_status flipbook_level_get_layer(const flipbook_level* level, int32_t layer,
                                                      flipbook_level_layer* info);
/// Shows or hides a layer or a group. Every change to a level outlasts a reload.
FLIPBOOK_API flipbook_status flipbook_level_set_layer_visible(flipbook_level* level, int32_t layer, int32_t visible);
/// Changes its opacity.
FLIPBOOK_API flipbook_status flipbook_level_set_layer_opacity(flipbook_level* level, int32_t layer, float opacity);
/// Changes its tint.
FLIPBOOK_API flipbook_status flipbook_level_set_layer_tint(flipbook_level* level, int32_t layer, flipbook_color tint);

/// Gives the index of the first object of that name, or -1.
FLIPBOOK_API flipbook_status flipbook_level_find_object(const flipbook_level* level, const char* name, int32_t* object);
/// The same for the object with that id.
FLIPBOOK_API flipbook_status flipbook_level_find_object_by_id(const flipbook_level* level, const char* id,
                                                              int32_t* object);
/// Describes an object.
FLIPBOOK_API flipbook_status flipbook_level_get_object(const flipbook_level* level, int32_t object,
                                                       flipbook_level_object* info);
/// Shows or hides a tile object.
FLIPBOOK_API flipbook_status flipbook_level_set_object_visible(flipbook_level* level, int32_t object, int32_t visible);

/// Gives the index of the tileset of that name.
FLIPBOOK_API flipbook_status flipbook_level_find_tileset(const flipbook_level* level, const char* name,
                                                         int32_t* tileset);
/// Gives a tile's class, which may be empty.
FLIPBOOK_API flipbook_status flipbook_level_tile_class(const flipbook_level* level, flipbook_level_tile tile,
                                                       const char** class_name);
/// Gives a sprite at (0, 0) that shows a tile about its middle, and animates in step with the level.
FLIPBOOK_API flipbook_status flipbook_level_tile_sprite(const flipbook_level* level, flipbook_level_tile tile,
                                                        flipbook_sprite* sprite);
/// Gives the cell of a layer that holds a point. It may lie outside the layer.
FLIPBOOK_API flipbook_status flipbook_level_cell_at(const flipbook_level* level, int32_t layer, flipbook_vec2 point,
                                                    flipbook_cell* cell);
/// Gives the middle of a cell.
FLIPBOOK_API flipbook_status flipbook_level_cell_center(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                        flipbook_vec2* center);
/// Gives the tile in a cell, or the top one of a stack. A cell outside the layer has none.
FLIPBOOK_API flipbook_status flipbook_level_get_tile(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                     flipbook_level_tile* tile);
/// Replaces all that is in a cell. An id of -1 empties it.
FLIPBOOK_API flipbook_status flipbook_level_set_tile(flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                     flipbook_level_tile tile);
/// Gives an IntGrid's number, which is 0 in an empty cell and outside the layer.
FLIPBOOK_API flipbook_status flipbook_level_get_value(const flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                      int32_t* value);
/// Changes it, and no tile.
FLIPBOOK_API flipbook_status flipbook_level_set_value(flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                      int32_t value);
/// Gives the collision shapes of the tiles in a cell, in the world. They last until the level is asked for other
/// shapes.
FLIPBOOK_API flipbook_status flipbook_level_cell_shapes(flipbook_level* level, int32_t layer, flipbook_cell cell,
                                                        const flipbook_level_object** shapes, size_t* count);
/// The same for a tile object.
FLIPBOOK_API flipbook_status flipbook_level_object_shapes(flipbook_level* level, int32_t object,
                                                          const flipbook_level_object** shapes, size_t* count);

/// Whose properties are meant.
enum flipbook_owner_kind {
    FLIPBOOK_OF_LEVEL = 0,   ///< The level's own.
    FLIPBOOK_OF_LAYER = 1,   ///< Those of the layer with that index.
    FLIPBOOK_OF_OBJECT = 2,  ///< Those of the object with that index.
    FLIPBOOK_OF_TILESET = 3, ///< Those of the tileset with that index.
    FLIPBOOK_OF_TILE = 4,    ///< Those of one tile of that tileset.
    FLIPBOOK_OF_SHAPE = 5    ///< Those of the shape with that index, among the last that were asked for.
};

/// Something that has properties: a `flipbook_owner_kind` as its `kind`, its `index`, and for a tile its `tile_id`.
typedef struct flipbook_owner {
    int32_t kind, index, tile_id;
} flipbook_owner;

/// Which field of a property holds its value.
enum flipbook_property_type {
    FLIPBOOK_PROPERTY_NONE = 0,    ///< None does: it is unset, a class or a list.
    FLIPBOOK_PROPERTY_FLAG = 1,    ///< `integer`, as 1 or 0.
    FLIPBOOK_PROPERTY_INTEGER = 2, ///< `integer`, and `number` too.
    FLIPBOOK_PROPERTY_NUMBER = 3,  ///< `number`.
    FLIPBOOK_PROPERTY_TEXT = 4,    ///< `text`.
    FLIPBOOK_PROPERTY_COLOR = 5,   ///< `color`.
    FLIPBOOK_PROPERTY_FILE = 6,    ///< `text`, as a path that is ready to open.
    FLIPBOOK_PROPERTY_POINT = 7,   ///< `point`, in the world.
    FLIPBOOK_PROPERTY_OBJECT = 8   ///< `text`, as an object's id.
};

/// A value from the editor. Of `integer`, `number`, `text`, `color` and `point`, those that its type does not use are
/// zero or empty.
typedef struct flipbook_property {
    const char* name; ///< Empty for an item of a list.
    int32_t type;     ///< A `flipbook_property_type`.
    int32_t members;  ///< How many a class or a list has.
    int64_t integer;
    double number;
    const char* text;
    flipbook_color color;
    flipbook_vec2 point;
} flipbook_property;

/// Gives a property by its path, such as "speed", "stats/speed" or "loot/0", where a number counts members. An empty
/// path stands for them all. One that is missing is unset. Its `text` lasts until the level is asked for another.
FLIPBOOK_API flipbook_status flipbook_level_property(flipbook_level* level, flipbook_owner owner, const char* path,
                                                     flipbook_property* property);

#ifdef __cplusplus
}
#endif

#endif
