#ifndef FLIPBOOK_C_PLAYING_H
#define FLIPBOOK_C_PLAYING_H

// Playing clips

#include <flipbook/c/sheets.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The values of `flipbook_play_options.direction`.
enum flipbook_direction {
    FLIPBOOK_OWN_DIRECTION = 0,   ///< As the clip says.
    FLIPBOOK_FORWARD = 1,         ///< 0 1 2.
    FLIPBOOK_REVERSE = 2,         ///< 2 1 0.
    FLIPBOOK_PINGPONG = 3,        ///< 0 1 2 1.
    FLIPBOOK_PINGPONG_REVERSE = 4 ///< 2 1 0 1.
};

/// A value of `flipbook_play_options.repeat`. With `FLIPBOOK_OWN_REPEAT`, it plays as often as the clip says.
enum flipbook_play_repeat { FLIPBOOK_OWN_REPEAT = -1 };

/// How a clip is played. Start from `flipbook_make_play_options`, which sets the `opaque` words.
typedef struct flipbook_play_options {
    uint32_t opaque[4];
    int32_t direction;   ///< A `flipbook_direction`.
    int32_t repeat;      ///< How often it plays; 0 loops. It starts as `FLIPBOOK_OWN_REPEAT`.
    int32_t first_frame; ///< Where in the clip to start.
    int32_t frame_count; ///< How many of its frames to play; 0 for all the rest.
    float speed; ///< It starts as 1, the clip's own pace. 0 stands still, and a negative speed runs from the end.
} flipbook_play_options;

/// Options that play a clip as it says.
FLIPBOOK_API flipbook_play_options flipbook_make_play_options(void);

/// What a playback shows at one moment.
typedef struct flipbook_pose {
    int32_t frame; ///< The index of a frame of the sheet.
    /// `frame_x` is the place in the clip, and `frame_y` the clip: on a grid, the column and the row.
    int32_t frame_x, frame_y;
    flipbook_vec2 pivot; ///< In pixels from the frame's top left.
    int32_t finished;    ///< 1 if the clip has played to its end, or if the sheet lacks it.
} flipbook_pose;

/// The values of `flipbook_event.kind`. Events of one moment come in this order.
enum flipbook_event_kind {
    FLIPBOOK_EVENT_LOOP = 0,    ///< The clip starts another cycle.
    FLIPBOOK_EVENT_FRAME = 1,   ///< It reaches a frame.
    FLIPBOOK_EVENT_MARKER = 2,  ///< That frame has a marker.
    FLIPBOOK_EVENT_FINISHED = 3 ///< It has played to its end.
};

/// Something that happens as a clip plays.
typedef struct flipbook_event {
    int32_t kind;       ///< A `flipbook_event_kind`.
    int32_t frame_x;    ///< The place in the clip.
    int64_t at;         ///< When.
    const char* clip;   ///< The clip's name. It lasts as long as the sheet or the animator, or until a reload.
    const char* marker; ///< The marker's name, likewise; empty for the other kinds.
} flipbook_event;

/// Plays a clip from the time `start`. The rows of a grid are named "0", "1" and so on.
FLIPBOOK_API flipbook_status flipbook_play(const flipbook_sheet* sheet, const char* clip, int64_t start,
                                           const flipbook_play_options* options, flipbook_playback* playback);
/// Shows one frame of the sheet for good.
FLIPBOOK_API flipbook_status flipbook_hold(const flipbook_sheet* sheet, int32_t frame, flipbook_playback* playback);
/// Changes the speed with no jump; 0 pauses.
FLIPBOOK_API flipbook_status flipbook_playback_set_speed(flipbook_playback* playback, double speed, int64_t now);
/// Jumps to a time within the clip.
FLIPBOOK_API flipbook_status flipbook_playback_seek(flipbook_playback* playback, int64_t position, int64_t now);
/// Tells what a playback shows.
FLIPBOOK_API flipbook_status flipbook_pose_at(const flipbook_sheet* sheet, const flipbook_playback* playback,
                                              int64_t now, flipbook_pose* pose);
/// Lists what happens from `from` until just before `to`, in order. More than `capacity` events is
/// `FLIPBOOK_OVER_LIMIT`: ask for a shorter time.
FLIPBOOK_API flipbook_status flipbook_events(const flipbook_sheet* sheet, const flipbook_playback* playback,
                                             int64_t from, int64_t to, flipbook_event* events, size_t capacity,
                                             size_t* count);

/// Places a box of the sprite's current frame in the world, or with a null `name` the whole frame. Sets `found` to 0,
/// and leaves `box` alone, if that frame has no such box. If no frame has it, that is an error. In a world whose y
/// points up, give this and `flipbook_pixels_overlap` sprites whose `scale.y` is negated.
FLIPBOOK_API flipbook_status flipbook_world_box(const flipbook_sheet* sheet, const flipbook_sprite* sprite,
                                                const char* name, int64_t now, flipbook_quad* box, int32_t* found);
/// Gives 1 if two boxes overlap, and 0 if they only touch or are apart.
FLIPBOOK_API flipbook_status flipbook_quads_overlap(const flipbook_quad* a, const flipbook_quad* b, int32_t* overlap);
/// Gives 1 if two sprites' current frames overlap in pixels that are at least half opaque, and else 0.
FLIPBOOK_API flipbook_status flipbook_pixels_overlap(const flipbook_sheet* sheet, const flipbook_sprite* sprite,
                                                     const flipbook_sheet* other_sheet, const flipbook_sprite* other,
                                                     int64_t now, int32_t* overlap);

/// Chooses one character's clip. Use each on one thread at a time.
typedef struct flipbook_animator flipbook_animator;

/// What an animator is doing.
typedef struct flipbook_animator_state {
    flipbook_playback playback; ///< Copy this into the character's sprite.
    const char* clip;           ///< The clip's name. It lasts as long as the animator, or until a reload.
    int32_t busy;               ///< 1 while a clip that does not loop has yet to end.
} flipbook_animator_state;

/// Starts with a clip. It follows the reloads of a sheet from `flipbook_load`.
FLIPBOOK_API flipbook_status flipbook_animator_create(const flipbook_sheet* sheet, const char* clip, int64_t now,
                                                      flipbook_animator** animator);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_animator_destroy(flipbook_animator* animator);
/// Starts a clip, unless it is the current one. So it is safe to call in every frame. That one goes on at the
/// speed of `options`, and starts again only if they give another direction, part or number of passes.
FLIPBOOK_API flipbook_status flipbook_animator_play(flipbook_animator* animator, const char* clip, int64_t now,
                                                    const flipbook_play_options* options);
/// Starts a clip from its beginning, even if it is the current one.
FLIPBOOK_API flipbook_status flipbook_animator_restart(flipbook_animator* animator, const char* clip, int64_t now,
                                                       const flipbook_play_options* options);
/// Plays `clip` once, and `then` from the moment that it ends.
FLIPBOOK_API flipbook_status flipbook_animator_play_once(flipbook_animator* animator, const char* clip,
                                                         const char* then, int64_t now);
/// Changes the clip, and goes on from the same fraction of its cycle.
FLIPBOOK_API flipbook_status flipbook_animator_switch_clip(flipbook_animator* animator, const char* clip, int64_t now);
/// Scales the speed of this clip and of later ones; 0 pauses.
FLIPBOOK_API flipbook_status flipbook_animator_set_speed(flipbook_animator* animator, double speed, int64_t now);
/// Takes the next event before `now`, or sets `found` to 0.
FLIPBOOK_API flipbook_status flipbook_animator_poll(flipbook_animator* animator, int64_t now, flipbook_event* event,
                                                    int32_t* found);
/// Tells what it is doing.
FLIPBOOK_API flipbook_status flipbook_animator_state_at(const flipbook_animator* animator, int64_t now,
                                                        flipbook_animator_state* state);
/// Gives its whole state as text, for a saved game. The text lasts until it is saved again or destroyed.
FLIPBOOK_API flipbook_status flipbook_animator_save(const flipbook_animator* animator, int64_t now, const char** text);
/// Makes an animator that goes on as if the moment of saving were `now`.
FLIPBOOK_API flipbook_status flipbook_animator_restore(const flipbook_sheet* sheet, const char* text, int64_t now,
                                                       flipbook_animator** animator);

#ifdef __cplusplus
}
#endif

#endif
