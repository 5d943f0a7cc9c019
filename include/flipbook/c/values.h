#ifndef FLIPBOOK_C_VALUES_H
#define FLIPBOOK_C_VALUES_H

// Values

#include <flipbook/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A point or a pair of factors: `x` and `y`.
typedef struct flipbook_vec2 {
    float x, y;
} flipbook_vec2;

/// `r`, `g` and `b` in sRGB, and `a` for the opacity, which they are not multiplied by.
typedef struct flipbook_color {
    uint8_t r, g, b, a;
} flipbook_color;

/// From the world to OpenGL's clip space: 16 `values`, column by column.
typedef struct flipbook_mat4 {
    float values[16];
} flipbook_mat4;

/// A box in the world. Its `corners` were the top left, top right, bottom right and bottom left ones of the picture.
typedef struct flipbook_quad {
    flipbook_vec2 corners[4];
} flipbook_quad;

/// `x` and `y` are its least coordinates, and it has a `width` and a `height`.
typedef struct flipbook_rect {
    float x, y, width, height;
} flipbook_rect;

/// A block of a grid's cells: the first one's `x` and `y`, a `width` and a `height`.
typedef struct flipbook_cells {
    int32_t x, y, width, height;
} flipbook_cells;

/// The sprite layers from `lowest` to `highest`, both included.
typedef struct flipbook_layer_range {
    int16_t lowest, highest;
} flipbook_layer_range;

/// Which way a world's y points on the screen. Sprites stand upright in both.
enum flipbook_y_axis {
    FLIPBOOK_Y_DOWN = 0, ///< As in pictures and tile maps.
    FLIPBOOK_Y_UP = 1    ///< As in mathematics and physics engines.
};

/// Which clip runs, since when and how fast. Copy it freely, but leave the `opaque` words to flipbook.
typedef struct flipbook_playback {
    uint64_t opaque[3];
} flipbook_playback;

/// A sheet that is ready to draw. The `opaque` words are all zero for none.
typedef struct flipbook_art {
    uint32_t opaque[2];
} flipbook_art;

/// How a sprite is sampled when it is not drawn pixel for pixel.
enum flipbook_filter {
    FLIPBOOK_FILTER_NEAREST = 0,   ///< Hard pixels.
    FLIPBOOK_FILTER_LINEAR = 1,    ///< Soft pixels.
    FLIPBOOK_FILTER_PIXEL_ART = 2, ///< Hard pixels of even width at any zoom, which do not shimmer when shrunk.
    FLIPBOOK_FILTER_SMOOTH = 3     ///< Soft pixels that do not shimmer when shrunk.
};

/// How sprites are ordered within a layer.
enum flipbook_sort {
    FLIPBOOK_SORT_LAYER = 0, ///< Later ones are in front.
    FLIPBOOK_SORT_Y = 1,     ///< What is lower on the screen is in front.
    FLIPBOOK_SORT_Y_UP = 2,  ///< A smaller y is in front.
    FLIPBOOK_SORT_DEPTH = 3  ///< What is nearer the camera of a 3D view is in front.
};

/// The values of `flipbook_sprite.blend`.
enum flipbook_blend {
    FLIPBOOK_BLEND_NORMAL = 0,   ///< Covers what is behind.
    FLIPBOOK_BLEND_ADDITIVE = 1, ///< Adds to it.
    FLIPBOOK_BLEND_MULTIPLY = 2, ///< Darkens it.
    FLIPBOOK_BLEND_SCREEN = 3    ///< Lightens it, but never past white.
};

/// One thing to draw: 64 bytes, laid out as the C++ `Sprite` is. Start from `flipbook_make_sprite`.
typedef struct flipbook_sprite {
    flipbook_art art;           ///< What it shows.
    flipbook_playback playback; ///< Which clip of that.
    flipbook_vec2 position;     ///< Where its pivot goes.
    flipbook_vec2 scale;        ///< A negative factor mirrors it.
    float rotation;             ///< In radians, clockwise when y points down.
    flipbook_color tint;        ///< Multiplies its colours and its opacity.
    flipbook_color flash;       ///< Replaces its colours by as much as this alpha.
    int16_t layer;              ///< Higher layers are in front.
    uint8_t blend;              ///< A `flipbook_blend`.
    uint8_t visible;            ///< 1 or 0.
} flipbook_sprite;

/// A visible sprite at (0, 0), of scale 1 and with no tint, that plays the art's first clip from time 0. For text and
/// shapes, which have art of their own, give `(flipbook_art){0}`.
FLIPBOOK_API flipbook_sprite flipbook_make_sprite(flipbook_art art);

/// A list of colour swaps in one renderer. The `opaque` words are all zero for none.
typedef struct flipbook_palette {
    uint32_t opaque[2];
} flipbook_palette;

/// What few sprites need. Start from `flipbook_make_extras`, which sets the `opaque` words.
typedef struct flipbook_extras {
    uint32_t opaque[4];
    float sort_y; ///< Sorting takes this in place of the sprite's y. NaN, as it starts, stands for none.
    /// The part of the frame that is drawn lies within `crop_left`, `crop_top`, `crop_right` and `crop_bottom`, in its
    /// own pixels.
    float crop_left, crop_top, crop_right, crop_bottom;
    flipbook_palette palette; ///< Its colour swaps.
    float data[4];            ///< Your shader reads these as `flipbook_data`.
} flipbook_extras;

/// Extras that change nothing.
FLIPBOOK_API flipbook_extras flipbook_make_extras(void);

#ifdef __cplusplus
}
#endif

#endif
