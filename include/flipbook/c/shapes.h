#ifndef FLIPBOOK_C_SHAPES_H
#define FLIPBOOK_C_SHAPES_H

// Shapes and triangles

#include <flipbook/c/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Adds a rectangle with hard edges. Here and below, `like` gives the position, scale, rotation, colour, layer and
/// blend. `anchor` is the point that sits on that position, as a fraction of the size.
FLIPBOOK_API flipbook_status flipbook_list_add_rectangle(flipbook_list* list, const flipbook_sprite* like,
                                                         flipbook_vec2 size, flipbook_vec2 anchor);
/// Adds its outline, which lies inside the size.
FLIPBOOK_API flipbook_status flipbook_list_add_outline(flipbook_list* list, const flipbook_sprite* like,
                                                       flipbook_vec2 size, float thickness, flipbook_vec2 anchor);
/// Adds a line from the position to another point of the world.
FLIPBOOK_API flipbook_status flipbook_list_add_line(flipbook_list* list, const flipbook_sprite* like, flipbook_vec2 to,
                                                    float thickness);
/// Adds a rectangle with round corners. It and the shapes below have smooth edges.
FLIPBOOK_API flipbook_status flipbook_list_add_rounded_rectangle(flipbook_list* list, const flipbook_sprite* like,
                                                                 flipbook_vec2 size, float corner_radius,
                                                                 flipbook_vec2 anchor);
/// Adds its outline.
FLIPBOOK_API flipbook_status flipbook_list_add_rounded_outline(flipbook_list* list, const flipbook_sprite* like,
                                                               flipbook_vec2 size, float corner_radius, float thickness,
                                                               flipbook_vec2 anchor);
/// Adds a circle about the position.
FLIPBOOK_API flipbook_status flipbook_list_add_circle(flipbook_list* list, const flipbook_sprite* like, float radius);
/// Adds a ring, which lies inside the radius.
FLIPBOOK_API flipbook_status flipbook_list_add_ring(flipbook_list* list, const flipbook_sprite* like, float radius,
                                                    float thickness);
/// Adds the part of that ring between two angles, in radians from +x toward +y.
FLIPBOOK_API flipbook_status flipbook_list_add_arc(flipbook_list* list, const flipbook_sprite* like, float radius,
                                                   float thickness, float from, float to);
/// Fills any outline of up to 65,536 points, which count from the position.
FLIPBOOK_API flipbook_status flipbook_list_add_polygon(flipbook_list* list, const flipbook_sprite* like,
                                                       const flipbook_vec2* points, size_t count);
/// Adds a line through them, with round ends and corners.
FLIPBOOK_API flipbook_status flipbook_list_add_polyline(flipbook_list* list, const flipbook_sprite* like,
                                                        const flipbook_vec2* points, size_t count, float thickness);
/// Shows a sprite's frame, its boxes and its pivot, in front of every layer.
FLIPBOOK_API flipbook_status flipbook_list_add_guides(flipbook_list* list, const flipbook_sheet* sheet,
                                                      const flipbook_sprite* sprite, int64_t now, float thickness);

/// Triangles, as arrays of their vertices' fields.
typedef struct flipbook_mesh {
    size_t vertex_count;            ///< The length of the next three arrays.
    const flipbook_vec2* positions; ///< From the sprite's position, before its scale and rotation.
    const flipbook_vec2* uvs; ///< Points of its current frame, from (0, 0) at the top left to (1, 1). It may be null.
    const flipbook_color* colors; ///< They multiply its tint. It may be null.
    const uint32_t* indices;      ///< Three for each triangle. With none, the vertices are taken in their own order.
    size_t index_count;           ///< How many there are.
    int32_t repeats;              ///< If not 0, the frame repeats past 0 and 1.
} flipbook_mesh;

/// Adds triangles that show the frame of `like`, or plain colour if it has no art. `extras` may be null.
FLIPBOOK_API flipbook_status flipbook_list_add_triangles(flipbook_list* list, const flipbook_sprite* like,
                                                         const flipbook_mesh* mesh, const flipbook_extras* extras);

#ifdef __cplusplus
}
#endif

#endif
