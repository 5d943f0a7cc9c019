#ifndef FLIPBOOK_C_LISTS_H
#define FLIPBOOK_C_LISTS_H

// Lists, groups, panels and paper dolls

#include <flipbook/c/drawing.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Sprites with their extras and groups, which text, shapes and levels add to. Clear it and fill it in each frame.
typedef struct flipbook_list flipbook_list;

/// What the sprites in a group share. Start from `flipbook_make_group`, which sets the `opaque` words.
typedef struct flipbook_group {
    uint32_t opaque[4];
    /// Its sprites count from its `position`, after its `scale`, its `skew` and its `rotation`. Angles are in radians.
    flipbook_vec2 position, scale, skew;
    float rotation;
    flipbook_vec2 scroll; ///< Moves the sprites back by this much, and leaves the clip and the mask where they are.
    const flipbook_rect* clip;   ///< If given, nothing is drawn outside this rectangle, in the group's own coordinates.
    const flipbook_sprite* mask; ///< If given, the sprites show only as far as this one is opaque.
    flipbook_color tint;         ///< Multiplies the colours of each sprite.
    float opacity;               ///< Multiplies the alpha of each sprite.
    int16_t layer;               ///< The whole group is sorted as one sprite of this layer.
    float sort_y;                ///< It is sorted at this y. NaN, as it starts, stands for that of its position.
    int32_t sort;                ///< A `flipbook_sort`, for its own sprites.
} flipbook_group;

/// A group at (0, 0) that changes nothing.
FLIPBOOK_API flipbook_group flipbook_make_group(void);

/// An empty list, for a world whose y points down.
FLIPBOOK_API flipbook_status flipbook_list_create(flipbook_list** list);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_list_destroy(flipbook_list* list);
/// Empties it, and says by a `flipbook_y_axis` which way its world's y points.
FLIPBOOK_API flipbook_status flipbook_list_set_y_axis(flipbook_list* list, int32_t y_axis);
/// Gives the number of its sprites, which is the index of the next one.
FLIPBOOK_API flipbook_status flipbook_list_size(const flipbook_list* list, size_t* size);
/// Empties it, ends its groups, and keeps its memory.
FLIPBOOK_API flipbook_status flipbook_list_clear(flipbook_list* list);
/// Adds copies of your own sprites.
FLIPBOOK_API flipbook_status flipbook_list_add(flipbook_list* list, const flipbook_sprite* sprites, size_t count);
/// Adds one sprite with its extras.
FLIPBOOK_API flipbook_status flipbook_list_add_with_extras(flipbook_list* list, const flipbook_sprite* sprite,
                                                           const flipbook_extras* extras);
/// Adds all of another list, with its groups.
FLIPBOOK_API flipbook_status flipbook_list_add_list(flipbook_list* list, const flipbook_list* other);
/// All that is added from now on is in this group, inside any that are open. They nest 32 deep.
FLIPBOOK_API flipbook_status flipbook_list_begin_group(flipbook_list* list, const flipbook_group* group);
/// Ends the group that was begun last.
FLIPBOOK_API flipbook_status flipbook_list_end_group(flipbook_list* list);
/// As `flipbook_warm_up`, for lists and all that they can hold. It also sends the fonts, panels and tilesets of this
/// one.
FLIPBOOK_API flipbook_status flipbook_warm_up_list(flipbook_renderer* renderer, const flipbook_list* list,
                                                   const flipbook_draw_options* options);
/// As `flipbook_pick_with`. It follows the list's extras, groups, clips, masks and shapes.
FLIPBOOK_API flipbook_status flipbook_pick_in_list(const flipbook_renderer* renderer, const flipbook_list* list,
                                                   flipbook_vec2 point, int64_t now,
                                                   const flipbook_pick_options* options, int64_t* index);
/// As `flipbook_draw`.
FLIPBOOK_API flipbook_status flipbook_draw_list(flipbook_renderer* renderer, const flipbook_list* list,
                                                const flipbook_mat4* view, int64_t now,
                                                const flipbook_draw_options* options, flipbook_draw_stats* stats);

/// A nine-slice: a picture that takes any size, and keeps its corners as they are.
typedef struct flipbook_panel flipbook_panel;

/// Which picture a panel is made of, and how.
typedef struct flipbook_panel_options {
    uint32_t size; ///< `sizeof` this struct.
    int32_t frame; ///< The index of a frame of the sheet.
    /// The widths of the `left`, `top`, `right` and `bottom` borders. If all are 0, those that the file gives.
    int32_t left, top, right, bottom;
    const char* box; ///< The box of that frame to take, such as an Aseprite slice.
    int32_t tiled;   ///< If not 0, the edges and the middle repeat, and are not stretched.
} flipbook_panel_options;

/// Cuts a frame of a sheet into nine pieces.
FLIPBOOK_API flipbook_status flipbook_panel_create(const flipbook_sheet* sheet, const flipbook_panel_options* options,
                                                   flipbook_panel** panel);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_panel_destroy(flipbook_panel* panel);
/// Makes art of its pieces, to draw them as frames. `flipbook_list_add_panel` does not need this.
FLIPBOOK_API flipbook_status flipbook_upload_panel(flipbook_renderer* renderer, const flipbook_panel* panel,
                                                   flipbook_art* art);
/// Adds a panel of that size. The position of `like` is its top left corner, and its art is not used.
FLIPBOOK_API flipbook_status flipbook_list_add_panel(flipbook_list* list, const flipbook_panel* panel,
                                                     const flipbook_sprite* like, flipbook_vec2 size);

/// Something that a character wears or holds. Start from `flipbook_make_doll_part`, which sets the `opaque` words.
typedef struct flipbook_doll_part {
    uint32_t opaque[4];
    const flipbook_sheet* sheet; ///< From `flipbook_load`.
    /// The part's pivot goes on the middle of the body's box of this name, or if it is null on the body's pivot.
    const char* attachment;
    int32_t behind;             ///< If not 0, it is drawn before the body.
    flipbook_color tint;        ///< Multiplies the body's tint.
    flipbook_palette palette;   ///< The part's own colour swaps.
    flipbook_playback playback; ///< What it plays while its sheet has no clip with the name of the body's.
} flipbook_doll_part;

/// A part in its own colours, on the body's pivot.
FLIPBOOK_API flipbook_doll_part flipbook_make_doll_part(const flipbook_sheet* sheet);
/// Adds a body of that sheet and its parts, which turn, mirror, flash and sort as one. `extras` may be null.
FLIPBOOK_API flipbook_status flipbook_list_add_doll(flipbook_list* list, const flipbook_sprite* body,
                                                    const flipbook_sheet* sheet, const flipbook_doll_part* parts,
                                                    size_t count, int64_t now, const flipbook_extras* extras);

#ifdef __cplusplus
}
#endif

#endif
