#ifndef FLIPBOOK_C_MOTION_H
#define FLIPBOOK_C_MOTION_H

// Motion and particles

#include <flipbook/c/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How a tween's pace changes. Each curve shapes the start (`IN`), the end (`OUT`) or both.
enum flipbook_ease {
    FLIPBOOK_EASE_LINEAR = 0, ///< One pace throughout.
    /// With `FLIPBOOK_EASE_SINE_OUT` and `FLIPBOOK_EASE_SINE_IN_OUT`: the gentlest.
    FLIPBOOK_EASE_SINE_IN = 1,
    FLIPBOOK_EASE_SINE_OUT = 2,
    FLIPBOOK_EASE_SINE_IN_OUT = 3,
    /// With `FLIPBOOK_EASE_QUAD_OUT` and `FLIPBOOK_EASE_QUAD_IN_OUT`: the square of the time.
    FLIPBOOK_EASE_QUAD_IN = 4,
    FLIPBOOK_EASE_QUAD_OUT = 5,
    FLIPBOOK_EASE_QUAD_IN_OUT = 6,
    /// With `FLIPBOOK_EASE_CUBIC_OUT` and `FLIPBOOK_EASE_CUBIC_IN_OUT`: the cube of the time.
    FLIPBOOK_EASE_CUBIC_IN = 7,
    FLIPBOOK_EASE_CUBIC_OUT = 8,
    FLIPBOOK_EASE_CUBIC_IN_OUT = 9,
    /// With `FLIPBOOK_EASE_BACK_OUT` and `FLIPBOOK_EASE_BACK_IN_OUT`: goes a tenth past its end, and returns.
    FLIPBOOK_EASE_BACK_IN = 10,
    FLIPBOOK_EASE_BACK_OUT = 11,
    FLIPBOOK_EASE_BACK_IN_OUT = 12,
    /// With `FLIPBOOK_EASE_ELASTIC_OUT` and `FLIPBOOK_EASE_ELASTIC_IN_OUT`: swings about its end like a spring.
    FLIPBOOK_EASE_ELASTIC_IN = 13,
    FLIPBOOK_EASE_ELASTIC_OUT = 14,
    FLIPBOOK_EASE_ELASTIC_IN_OUT = 15,
    /// With `FLIPBOOK_EASE_BOUNCE_OUT` and `FLIPBOOK_EASE_BOUNCE_IN_OUT`: bounces on its end like a ball.
    FLIPBOOK_EASE_BOUNCE_IN = 16,
    FLIPBOOK_EASE_BOUNCE_OUT = 17,
    FLIPBOOK_EASE_BOUNCE_IN_OUT = 18
};

/// What a tween does at the end of its duration.
enum flipbook_tween_repeat {
    FLIPBOOK_TWEEN_ONCE = 0,    ///< It stays at its end.
    FLIPBOOK_TWEEN_LOOP = 1,    ///< It starts again.
    FLIPBOOK_TWEEN_PINGPONG = 2 ///< It runs back, and so on.
};

/// A number that goes `from` one value `to` another in a `duration`, after a `delay`. Its `ease` is a `flipbook_ease`,
/// and its `repeat` a `flipbook_tween_repeat`.
typedef struct flipbook_float_tween {
    float from, to;
    int64_t duration, delay;
    int32_t ease, repeat;
} flipbook_float_tween;

/// The same `from`, `to`, `duration`, `delay`, `ease` and `repeat`, for a pair.
typedef struct flipbook_vec2_tween {
    flipbook_vec2 from, to;
    int64_t duration, delay;
    int32_t ease, repeat;
} flipbook_vec2_tween;

/// The same `from`, `to`, `duration`, `delay`, `ease` and `repeat`, for a colour.
typedef struct flipbook_color_tween {
    flipbook_color from, to;
    int64_t duration, delay;
    int32_t ease, repeat;
} flipbook_color_tween;

/// With `FLIPBOOK_ENDLESS`, a motion's `lifetime` or an emitter's `duration` has no end.
enum flipbook_endless { FLIPBOOK_ENDLESS = -1 };

/// How a sprite moves and changes by itself. Start from `flipbook_make_motion`, which sets the `opaque` words.
typedef struct flipbook_motion {
    uint32_t opaque[4];
    int64_t start; ///< Until then the sprite waits where it starts.
    /// The `velocity` at the start is in units a second, and the `acceleration` is added to it in each second.
    flipbook_vec2 velocity, acceleration;
    float drag; ///< Slows the velocity by this many times itself a second.
    float spin; ///< In radians a second.
    /// `offset` and `sway` are added to the position.
    flipbook_vec2_tween offset, sway;
    flipbook_float_tween turn;    ///< It is added to the rotation.
    flipbook_vec2_tween scale;    ///< Multiplies the scale.
    flipbook_color_tween tint;    ///< Multiplies the tint.
    flipbook_float_tween opacity; ///< Multiplies the tint's alpha.
    int64_t lifetime; ///< Unless it is `FLIPBOOK_ENDLESS`, the sprite exists only from the start, and for this long.
    /// The point that it spins, turns and scales about. NaN, as it starts, stands for the sprite's position.
    flipbook_vec2 center;
} flipbook_motion;

/// An endless motion from that time, which changes nothing until you set its fields.
FLIPBOOK_API flipbook_motion flipbook_make_motion(int64_t start);
/// Gives the sprite as it is at that time, to add to a list or to take hit boxes from.
FLIPBOOK_API flipbook_status flipbook_moved_sprite(const flipbook_sprite* sprite, const flipbook_motion* motion,
                                                   int64_t now, flipbook_sprite* moved);
/// The same for a group.
FLIPBOOK_API flipbook_status flipbook_moved_group(const flipbook_group* group, const flipbook_motion* motion,
                                                  int64_t now, flipbook_group* moved);
/// Gives what its velocity has become by then.
FLIPBOOK_API flipbook_status flipbook_motion_velocity_at(const flipbook_motion* motion, int64_t now,
                                                         flipbook_vec2* velocity);

/// Each particle takes its own number between `low` and `high`.
typedef struct flipbook_between {
    float low, high;
} flipbook_between;

/// Particles that are born together.
typedef struct flipbook_burst {
    int32_t count; ///< How many.
    int64_t delay; ///< After the emitter's start.
    int64_t every; ///< If above 0, it comes again this often.
} flipbook_burst;

/// Where particles are born, and what an emitter's `shape_size` means.
enum flipbook_emitter_shape {
    FLIPBOOK_EMIT_IN_BOX = 0,  ///< The width and the height.
    FLIPBOOK_EMIT_ON_LINE = 1, ///< The step from one end to the other.
    FLIPBOOK_EMIT_IN_RING = 2  ///< The inner and the outer radius.
};

/// How a particle plays the clip of its emitter's sprite.
enum flipbook_particle_clip {
    FLIPBOOK_PARTICLE_PLAYED = 0,      ///< From its birth.
    FLIPBOOK_PARTICLE_STAGGERED = 1,   ///< In a loop, from a random place.
    FLIPBOOK_PARTICLE_STRETCHED = 2,   ///< One cycle, over its whole life.
    FLIPBOOK_PARTICLE_RANDOM_FRAME = 3 ///< One frame, taken at random.
};

/// A source of particles; see docs/particles.md. Start from `flipbook_make_emitter`, which sets the `opaque` words.
typedef struct flipbook_emitter {
    uint32_t opaque[4];
    flipbook_sprite sprite;   ///< Each particle starts as a copy of this. Its position is the emitter's.
    int64_t start;            ///< Before this there are no particles.
    int64_t duration;         ///< Unless it is `FLIPBOOK_ENDLESS`, none is born from this long after the start.
    int32_t prewarm;          ///< If not 0, it starts as if it had always been running.
    uint32_t seed;            ///< Another seed gives other particles.
    float rate;               ///< Particles a second.
    flipbook_burst bursts[8]; ///< More particles, besides those of the rate. One whose count is 0 is not used.
    int32_t shape;            ///< A `flipbook_emitter_shape`.
    flipbook_vec2 shape_size; ///< At (0, 0), all are born at one point.
    /// Each lives for a time between `shortest_life` and `longest_life`.
    int64_t shortest_life, longest_life;
    /// Its `speed` at birth is in units a second, and its `direction` in radians.
    flipbook_between speed, direction;
    int32_t radial; ///< If not 0, in a ring the direction counts from the way that leads outward.
    /// Its `size` multiplies its scale. Its `angle` at birth is in radians, and its `spin` is added in each second.
    flipbook_between size, angle, spin;
    int32_t faces_travel;  ///< If not 0, each points its +x the way that it is going.
    flipbook_vec2 gravity; ///< As a motion's acceleration.
    float drag;            ///< As a motion's.
    /// Each particle takes one of the `tints` at random. `color_over_life` is spaced evenly from birth to death.
    flipbook_color tints[8], color_over_life[8];
    /// So are `opacity_over_life` and `size_over_life`.
    float opacity_over_life[8], size_over_life[8];
    /// How many of those four arrays are used: `tint_count`, `color_count`, `opacity_count` and `size_count`. A value
    /// past its count is an error unless it is 0.
    int32_t tint_count, color_count, opacity_count, size_count;
    int32_t clip;              ///< A `flipbook_particle_clip`.
    int32_t carries_particles; ///< If not 0, a moving emitter takes its particles along.
    int32_t sorts_as_one;      ///< If not 0, as it starts, all its particles are sorted at its own y.
    flipbook_motion motion;    ///< Moves the emitter itself.
} flipbook_emitter;

/// An endless emitter with no rate and no bursts yet, whose particles live for a second and go any way.
FLIPBOOK_API flipbook_emitter flipbook_make_emitter(flipbook_sprite sprite, int64_t start);
/// Gives a copy that starts then and there, with a seed of its own.
FLIPBOOK_API flipbook_status flipbook_emitter_at(const flipbook_emitter* emitter, flipbook_vec2 position, int64_t now,
                                                 flipbook_emitter* copy);
/// Adds a sprite for each particle that is alive at that time. `extras` may be null. Only in a crowd does an emitter
/// that you move leave its particles behind.
FLIPBOOK_API flipbook_status flipbook_list_add_particles(flipbook_list* list, const flipbook_emitter* emitter,
                                                         int64_t now, const flipbook_extras* extras);

#ifdef __cplusplus
}
#endif

#endif
