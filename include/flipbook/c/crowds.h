#ifndef FLIPBOOK_C_CROWDS_H
#define FLIPBOOK_C_CROWDS_H

// Crowds

#include <flipbook/c/motion.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Sprites that stay on the GPU, so that a draw sends only what has changed.
typedef struct flipbook_crowd flipbook_crowd;

/// A sprite in one crowd. It is stale for good once the sprite is removed.
typedef struct flipbook_member {
    uint32_t index;  ///< Its place in the crowd, which never changes. A new crowd counts 0, 1, 2 and so on.
    uint32_t serial; ///< Tells it from others that had that place. It is 0 for no sprite.
} flipbook_member;

/// Which sprites count as being in a shape.
typedef struct flipbook_find_options {
    uint32_t size; ///< `sizeof` this struct.
    /// If not 0, a sprite's position must be in it. Otherwise the box round its ink need only meet it.
    int32_t by_position;
    int32_t y_axis;                     ///< The `flipbook_y_axis` that the crowd is drawn with.
    const flipbook_layer_range* layers; ///< If given, sprites of other layers are passed over.
} flipbook_find_options;

/// An empty crowd, with room for `capacity` sprites. It grows past that when it must.
FLIPBOOK_API flipbook_status flipbook_crowd_create(flipbook_renderer* renderer, size_t capacity,
                                                   flipbook_crowd** crowd);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_crowd_destroy(flipbook_crowd* crowd);
/// Adds copies of all the sprites, or of none. `members` takes one for each, and may be null.
FLIPBOOK_API flipbook_status flipbook_crowd_add(flipbook_crowd* crowd, const flipbook_sprite* sprites, size_t count,
                                                flipbook_member* members);
/// Adds a sprite that the GPU moves. The crowd removes it by itself after its lifetime. `member` may be null.
FLIPBOOK_API flipbook_status flipbook_crowd_add_moving(flipbook_crowd* crowd, const flipbook_sprite* sprite,
                                                       const flipbook_motion* motion, flipbook_member* member);
/// Adds an emitter, which you then change as one sprite. The crowd removes it by itself once it is done. `member` may
/// be null.
FLIPBOOK_API flipbook_status flipbook_crowd_add_emitter(flipbook_crowd* crowd, const flipbook_emitter* emitter,
                                                        flipbook_member* member);
/// Adds the sprites of a list that has no groups, triangles or smooth shapes, each with that motion. `members` takes
/// one for each. Either may be null.
FLIPBOOK_API flipbook_status flipbook_crowd_add_list(flipbook_crowd* crowd, const flipbook_list* list,
                                                     const flipbook_motion* motion, flipbook_member* members);
/// Gives the number of its sprites.
FLIPBOOK_API flipbook_status flipbook_crowd_size(const flipbook_crowd* crowd, size_t* size);
/// Gives a sprite as it is at that time, after its motion.
FLIPBOOK_API flipbook_status flipbook_crowd_get_at(const flipbook_crowd* crowd, flipbook_member member, int64_t now,
                                                   flipbook_sprite* sprite);
/// Gives a sprite's motion.
FLIPBOOK_API flipbook_status flipbook_crowd_get_motion(const flipbook_crowd* crowd, flipbook_member member,
                                                       flipbook_motion* motion);
/// Gives 1 if the sprite was removed, or if its lifetime or its last particle is over, and else 0.
FLIPBOOK_API flipbook_status flipbook_crowd_is_done(const flipbook_crowd* crowd, flipbook_member member, int64_t now,
                                                    int32_t* done);
/// Replaces a sprite's motion so that nothing jumps at the new one's start.
FLIPBOOK_API flipbook_status flipbook_crowd_change_motion(flipbook_crowd* crowd, flipbook_member member,
                                                          const flipbook_motion* motion);
/// An emitter bears no more particles, and those that are alive finish. One that is gone is ignored.
FLIPBOOK_API flipbook_status flipbook_crowd_stop(flipbook_crowd* crowd, flipbook_member member, int64_t now);
/// Says how far back time can be turned before what has ended is lost. It is a second at first.
FLIPBOOK_API flipbook_status flipbook_crowd_set_history(flipbook_crowd* crowd, int64_t history);
/// Changes a sprite's extras.
FLIPBOOK_API flipbook_status flipbook_crowd_set_extras(flipbook_crowd* crowd, flipbook_member member,
                                                       const flipbook_extras* extras);
/// Reads a sprite back, as it is before any motion.
FLIPBOOK_API flipbook_status flipbook_crowd_get(const flipbook_crowd* crowd, flipbook_member member,
                                                flipbook_sprite* sprite);
/// Changes a sprite.
FLIPBOOK_API flipbook_status flipbook_crowd_set(flipbook_crowd* crowd, flipbook_member member,
                                                const flipbook_sprite* sprite);
/// Removes a sprite. The next one to be added takes the lowest free place.
FLIPBOOK_API flipbook_status flipbook_crowd_remove(flipbook_crowd* crowd, flipbook_member member);
/// Removes every sprite, and keeps the room.
FLIPBOOK_API flipbook_status flipbook_crowd_clear(flipbook_crowd* crowd);
/// Moves `count` sprites, from the place `first` on. Each position lies `stride` bytes after the last; 0 stands for 8.
FLIPBOOK_API flipbook_status flipbook_crowd_set_positions(flipbook_crowd* crowd, const flipbook_vec2* positions,
                                                          size_t count, size_t stride, size_t first);
/// The same from the OpenGL buffer of that name, from byte `offset` on, within the GPU. Reading, picking and finding
/// sprites then wait for the GPU.
FLIPBOOK_API flipbook_status flipbook_crowd_set_positions_from(flipbook_crowd* crowd, uint32_t buffer, size_t offset,
                                                               size_t count, size_t stride, size_t first);
/// As `flipbook_crowd_set_positions`, for the scales.
FLIPBOOK_API flipbook_status flipbook_crowd_set_scales(flipbook_crowd* crowd, const flipbook_vec2* scales, size_t count,
                                                       size_t stride, size_t first);
/// The same for the rotations. A `stride` of 0 stands for the size of one.
FLIPBOOK_API flipbook_status flipbook_crowd_set_rotations(flipbook_crowd* crowd, const float* rotations, size_t count,
                                                          size_t stride, size_t first);
/// The same for the third coordinates.
FLIPBOOK_API flipbook_status flipbook_crowd_set_z_values(flipbook_crowd* crowd, const float* z, size_t count,
                                                         size_t stride, size_t first);
/// The same for the tints.
FLIPBOOK_API flipbook_status flipbook_crowd_set_tints(flipbook_crowd* crowd, const flipbook_color* tints, size_t count,
                                                      size_t stride, size_t first);
/// The same for the playbacks. Each must be for its sprite's own sheet.
FLIPBOOK_API flipbook_status flipbook_crowd_set_playbacks(flipbook_crowd* crowd, const flipbook_playback* playbacks,
                                                          size_t count, size_t stride, size_t first);
/// Finds the visible sprites whose ink may meet the rectangle between two opposite corners, in the order of their
/// places. `count` takes how many there are, and `members` the first `capacity` of them.
FLIPBOOK_API flipbook_status flipbook_crowd_find_in_rectangle(flipbook_crowd* crowd, flipbook_vec2 corner,
                                                              flipbook_vec2 opposite, int64_t now,
                                                              const flipbook_find_options* options,
                                                              flipbook_member* members, size_t capacity, size_t* count);
/// The same for a circle.
FLIPBOOK_API flipbook_status flipbook_crowd_find_in_circle(flipbook_crowd* crowd, flipbook_vec2 center, float radius,
                                                           int64_t now, const flipbook_find_options* options,
                                                           flipbook_member* members, size_t capacity, size_t* count);
/// As `flipbook_draw`.
FLIPBOOK_API flipbook_status flipbook_crowd_draw(flipbook_crowd* crowd, const flipbook_mat4* view, int64_t now,
                                                 const flipbook_draw_options* options, flipbook_draw_stats* stats);
/// Draws a crowd with the list's sprites sorted in among its own.
FLIPBOOK_API flipbook_status flipbook_crowd_draw_with(flipbook_crowd* crowd, const flipbook_list* list,
                                                      const flipbook_mat4* view, int64_t now,
                                                      const flipbook_draw_options* options, flipbook_draw_stats* stats);
/// As `flipbook_warm_up`; call it after adding the sprites. With a list, it is for `flipbook_crowd_draw_with`.
FLIPBOOK_API flipbook_status flipbook_crowd_warm_up(flipbook_crowd* crowd, const flipbook_list* list,
                                                    const flipbook_draw_options* options);
/// As `flipbook_pick`. The member's `serial` is 0 if there is no sprite at that point.
FLIPBOOK_API flipbook_status flipbook_crowd_pick(flipbook_crowd* crowd, flipbook_vec2 point, int64_t now, int32_t sort,
                                                 flipbook_member* member);
/// The same among some layers, or in 3D.
FLIPBOOK_API flipbook_status flipbook_crowd_pick_with(flipbook_crowd* crowd, flipbook_vec2 point, int64_t now,
                                                      const flipbook_pick_options* options, flipbook_member* member);

#ifdef __cplusplus
}
#endif

#endif
