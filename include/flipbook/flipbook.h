#ifndef FLIPBOOK_FLIPBOOK_H
#define FLIPBOOK_FLIPBOOK_H

// flipbook for C99, and for any language that can call C. docs/c.md is the guide.
//
// A function that can fail returns a `flipbook_status`, and then leaves what it would have written alone. Text is
// UTF-8. Times are microseconds on any clock. A handle that is null, destroyed or of the wrong kind is an error.
//
// Start every options struct as `{.size = sizeof options}`, which sets its size and zeroes the rest. Zero is the
// default of every field, and a null pointer stands for all the defaults. Later releases add fields only at the end.

#include <flipbook/export.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Errors

/// `FLIPBOOK_OK`, or what went wrong.
typedef int32_t flipbook_status;
/// The values of a `flipbook_status`.
enum flipbook_status_value {
    FLIPBOOK_OK = 0,               ///< It worked.
    FLIPBOOK_UNREADABLE_FILE = 1,  ///< A file is missing, or the system refused to read or write it.
    FLIPBOOK_BROKEN_FILE = 2,      ///< A file is cut short, damaged or inconsistent.
    FLIPBOOK_UNSUPPORTED = 3,      ///< A format, a version or an option that this build does not know.
    FLIPBOOK_OVER_LIMIT = 4,       ///< Too large for a limit, for the device or for the memory that there is.
    FLIPBOOK_INVALID_ARGUMENT = 5, ///< A null pointer, a stale handle, or a value that cannot be right.
    FLIPBOOK_NOT_FOUND = 6,        ///< No clip or frame of that name or index.
    FLIPBOOK_NO_CONTEXT = 7,       ///< No OpenGL 3.3 or OpenGL ES 3.0 context is current.
    FLIPBOOK_SHADER_ERROR = 8,     ///< The driver did not compile a shader.
    FLIPBOOK_OTHER_ERROR = 9       ///< The system failed in some other way.
};

/// The message of the last call on this thread that failed. It lasts until the next one fails, and is never null.
FLIPBOOK_API const char* flipbook_last_error(void);
/// Takes one warning, which lasts until it returns, and the `user` pointer that was given with it.
typedef void (*flipbook_log_callback)(const char* warning, void* user);
/// Sends every warning of the process there, on the thread that meets it. Until this is called, they go to standard
/// error. With a null callback they are dropped.
FLIPBOOK_API flipbook_status flipbook_set_log_callback(flipbook_log_callback callback, void* user);
/// The library's version, such as "0.2.0".
FLIPBOOK_API const char* flipbook_version(void);

// Values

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

/// Which clip runs, since when and how fast. Copy it freely, but leave the `opaque` words to flipbook.
typedef struct flipbook_playback {
    uint64_t opaque[3];
} flipbook_playback;

/// A sheet that was uploaded to one renderer. The `opaque` words are all zero for none.
typedef struct flipbook_art {
    uint32_t opaque[2];
} flipbook_art;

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

/// A visible sprite at (0, 0), of scale 1 and with no tint, that plays the art's first clip from time 0.
FLIPBOOK_API flipbook_sprite flipbook_make_sprite(flipbook_art art);

// Sheets

/// Frames and clips, with no OpenGL in them. Any thread may use one.
typedef struct flipbook_sheet flipbook_sheet;

/// What is set here wins over what the art says, but not over a description's edit to one frame or clip.
typedef struct flipbook_sheet_options {
    uint32_t size; ///< `sizeof` this struct.
    /// Cuts a plain image into cells of `cell_width` by `cell_height` pixels.
    int32_t cell_width, cell_height;
    /// Or into this many `columns` and `rows`.
    int32_t columns, rows;
    /// The `margin` before the first cell and the `spacing` between cells, in pixels.
    int32_t margin, spacing;
    int32_t guess_grid;       ///< If not 0, the grid is guessed.
    flipbook_color color_key; ///< Unless its alpha is 0, this colour becomes transparent.
    int32_t has_anchor;       ///< If not 0, `anchor` is used.
    flipbook_vec2 anchor;     ///< Every frame's pivot as a fraction of its size: (0.5, 1) is the feet.
    double fps;               ///< The rate of all clips.
    const char* description;  ///< The JSON text of a description, in place of the file beside the art.
    const char* root;         ///< Data files may name any file under this folder, besides their own project's.
} flipbook_sheet_options;

/// How much a sheet holds: its `frames`, its `clips`, and the `warnings` from loading it.
typedef struct flipbook_sheet_counts {
    int32_t frames, clips, warnings;
} flipbook_sheet_counts;

/// One frame of a sheet.
typedef struct flipbook_frame_info {
    const char* name; ///< It lasts as long as the sheet.
    /// Its `width` and `height` in pixels.
    int32_t width, height;
    flipbook_vec2 pivot; ///< In pixels from its top left.
} flipbook_frame_info;

/// One clip of a sheet.
typedef struct flipbook_clip_info {
    const char* name; ///< It lasts as long as the sheet.
    int32_t frames;   ///< How many it has.
    int32_t repeat;   ///< How often it plays; 0 loops.
    int64_t duration; ///< Of all its passes, or of one cycle if it loops.
} flipbook_clip_info;

/// Opens a file of any supported format, a folder or a ZIP, with its description if it has one.
FLIPBOOK_API flipbook_status flipbook_sheet_load(const char* path, const flipbook_sheet_options* options,
                                                 flipbook_sheet** sheet);
/// The same from the bytes of a file that names no other.
FLIPBOOK_API flipbook_status flipbook_sheet_from_memory(const void* bytes, size_t count,
                                                        const flipbook_sheet_options* options, flipbook_sheet** sheet);
/// The same from a copy of `width` times `height` colours, in rows from the top.
FLIPBOOK_API flipbook_status flipbook_sheet_from_pixels(const flipbook_color* pixels, int32_t width, int32_t height,
                                                        const flipbook_sheet_options* options, flipbook_sheet** sheet);
/// Uploads, animators and panels that were made of it stay good. Every `destroy` function ignores null.
FLIPBOOK_API flipbook_status flipbook_sheet_destroy(flipbook_sheet* sheet);
/// Counts its frames, clips and warnings.
FLIPBOOK_API flipbook_status flipbook_sheet_count(const flipbook_sheet* sheet, flipbook_sheet_counts* counts);
/// Describes a frame.
FLIPBOOK_API flipbook_status flipbook_sheet_frame(const flipbook_sheet* sheet, int32_t index,
                                                  flipbook_frame_info* info);
/// Describes a clip.
FLIPBOOK_API flipbook_status flipbook_sheet_clip(const flipbook_sheet* sheet, int32_t index, flipbook_clip_info* info);
/// Something doubtful about the file. The text lasts as long as the sheet.
FLIPBOOK_API flipbook_status flipbook_sheet_warning(const flipbook_sheet* sheet, int32_t index, const char** text);
/// Gives 1 if its files have changed since it was loaded, and else 0.
FLIPBOOK_API flipbook_status flipbook_sheet_is_outdated(const flipbook_sheet* sheet, int32_t* outdated);

// Playing

/// The values of `flipbook_play_options.direction`.
enum flipbook_direction {
    FLIPBOOK_OWN_DIRECTION = 0,   ///< As the clip says.
    FLIPBOOK_FORWARD = 1,         ///< 0 1 2.
    FLIPBOOK_REVERSE = 2,         ///< 2 1 0.
    FLIPBOOK_PINGPONG = 3,        ///< 0 1 2 1.
    FLIPBOOK_PINGPONG_REVERSE = 4 ///< 2 1 0 1.
};

/// How a clip is played.
typedef struct flipbook_play_options {
    uint32_t size;       ///< `sizeof` this struct.
    int32_t direction;   ///< A `flipbook_direction`.
    int32_t repeat;      ///< How often it plays: 0 as the clip says, and -1 for ever.
    int32_t first_frame; ///< Where in the clip to start.
    int32_t frame_count; ///< How many of its frames to play; 0 for all the rest.
    float speed;         ///< 0 stands for 1, the clip's own pace. A negative speed runs from the end.
} flipbook_play_options;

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
    const char* clip;   ///< The clip's name. It lasts as long as the sheet or the animator.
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
/// and leaves `box` alone, if that frame has no such box. If no frame has it, that is an error.
FLIPBOOK_API flipbook_status flipbook_world_box(const flipbook_sheet* sheet, const flipbook_sprite* sprite,
                                                const char* name, int64_t now, flipbook_quad* box, int32_t* found);
/// Gives 1 if two boxes overlap, and 0 if they only touch or are apart.
FLIPBOOK_API flipbook_status flipbook_quads_overlap(const flipbook_quad* a, const flipbook_quad* b, int32_t* overlap);

// The animator

/// Chooses one character's clip. Use each on one thread at a time.
typedef struct flipbook_animator flipbook_animator;

/// What an animator is doing.
typedef struct flipbook_animator_state {
    flipbook_playback playback; ///< Copy this into the character's sprite.
    const char* clip;           ///< The clip's name. It lasts as long as the animator.
    int32_t busy;               ///< 1 while a clip that does not loop has yet to end.
} flipbook_animator_state;

/// Starts with a clip.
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
/// Scales the speed of this clip and of later ones; 0 pauses.
FLIPBOOK_API flipbook_status flipbook_animator_set_speed(flipbook_animator* animator, double speed, int64_t now);
/// Takes the next event before `now`, or sets `found` to 0.
FLIPBOOK_API flipbook_status flipbook_animator_poll(flipbook_animator* animator, int64_t now, flipbook_event* event,
                                                    int32_t* found);
/// Tells what it is doing.
FLIPBOOK_API flipbook_status flipbook_animator_state_at(const flipbook_animator* animator, int64_t now,
                                                        flipbook_animator_state* state);

// The camera

/// A view of a world whose y points down. Screen points are the viewport's pixels, from its top left.
typedef struct flipbook_camera {
    /// The `width` and `height` of the viewport.
    int32_t width, height;
    flipbook_vec2 center; ///< The point of the world in the middle of it.
    float zoom;           ///< Pixels for each unit of the world; above 0.
    float rotation;       ///< In radians; turns the camera clockwise.
} flipbook_camera;

/// A view in which the world's units are the viewport's pixels, from its top left.
FLIPBOOK_API flipbook_status flipbook_ortho(int32_t width, int32_t height, flipbook_mat4* view);
/// The view through a camera.
FLIPBOOK_API flipbook_status flipbook_camera_view(const flipbook_camera* camera, flipbook_mat4* view);
/// Finds what is under a point of the screen, such as the cursor.
FLIPBOOK_API flipbook_status flipbook_camera_to_world(const flipbook_camera* camera, flipbook_vec2 screen,
                                                      flipbook_vec2* world);
/// Finds where on the screen a point of the world is.
FLIPBOOK_API flipbook_status flipbook_camera_to_screen(const flipbook_camera* camera, flipbook_vec2 world,
                                                       flipbook_vec2* screen);

// Drawing

/// Draws into the current framebuffer, and leaves OpenGL's state as it found it. A call on it or on its
/// crowds that needs OpenGL gives `FLIPBOOK_NO_CONTEXT` unless its own context is current.
typedef struct flipbook_renderer flipbook_renderer;
/// Any function of OpenGL's.
typedef void (*flipbook_gl_function)(void);
/// Finds a function of OpenGL's by its name, as `glfwGetProcAddress` does.
typedef flipbook_gl_function (*flipbook_loader)(const char* name);

/// How a renderer works.
typedef struct flipbook_renderer_options {
    uint32_t size;   ///< `sizeof` this struct.
    int32_t threads; ///< How many a draw may use, the caller's included; 0 stands for 1.
} flipbook_renderer_options;

/// The values of `flipbook_draw_options.filter`.
enum flipbook_filter {
    FLIPBOOK_FILTER_NEAREST = 0,   ///< Hard pixels.
    FLIPBOOK_FILTER_LINEAR = 1,    ///< Soft pixels.
    FLIPBOOK_FILTER_PIXEL_ART = 2, ///< Hard pixels of even width at any zoom, which do not shimmer when shrunk.
    FLIPBOOK_FILTER_SMOOTH = 3     ///< Soft pixels that do not shimmer when shrunk.
};

/// How sprites are ordered within a layer.
enum flipbook_sort {
    FLIPBOOK_SORT_LAYER = 0, ///< Later ones are in front.
    FLIPBOOK_SORT_Y = 1,     ///< A greater y is in front.
    FLIPBOOK_SORT_Y_UP = 2   ///< A smaller y is in front.
};

/// How one draw works.
typedef struct flipbook_draw_options {
    uint32_t size;          ///< `sizeof` this struct.
    int32_t filter;         ///< A `flipbook_filter`.
    int32_t sort;           ///< A `flipbook_sort`.
    int32_t snap;           ///< If not 0, the view and unrotated sprites keep to whole pixels.
    int32_t skip_restoring; ///< If not 0, OpenGL's state is neither read nor put back; see docs/embedding.md.
} flipbook_draw_options;

/// What a draw did.
typedef struct flipbook_draw_stats {
    uint64_t drawn;        ///< Sprites that reached the GPU.
    uint64_t skipped;      ///< Sprites with stale art, a missing clip, or a number that is not finite.
    uint64_t draw_calls;   ///< Almost always 1, or 0.
    uint64_t upload_bytes; ///< All that it sent about its sprites.
} flipbook_draw_stats;

/// Needs a current context of OpenGL 3.3 or OpenGL ES 3.0.
FLIPBOOK_API flipbook_status flipbook_renderer_create(flipbook_loader loader, const flipbook_renderer_options* options,
                                                      flipbook_renderer** renderer);
/// Frees it, with all its art once its crowds are destroyed too.
FLIPBOOK_API flipbook_status flipbook_renderer_destroy(flipbook_renderer* renderer);
/// Moves to the current context after the old one was lost, and sends the art again.
FLIPBOOK_API flipbook_status flipbook_renderer_restore(flipbook_renderer* renderer, flipbook_loader loader);
/// Sends a sheet's frames to the GPU.
FLIPBOOK_API flipbook_status flipbook_upload(flipbook_renderer* renderer, const flipbook_sheet* sheet,
                                             flipbook_art* art);
/// Swaps the sheet behind some art. Its sprites go on with the clips of the same names.
FLIPBOOK_API flipbook_status flipbook_replace(flipbook_renderer* renderer, flipbook_art art,
                                              const flipbook_sheet* sheet);
/// Frees some art. Sprites that still show it are skipped.
FLIPBOOK_API flipbook_status flipbook_release(flipbook_renderer* renderer, flipbook_art art);
/// Draws an array in one call, reading it where it lies. `stats` may be null.
FLIPBOOK_API flipbook_status flipbook_draw(flipbook_renderer* renderer, const flipbook_sprite* sprites, size_t count,
                                           const flipbook_mat4* view, int64_t now, const flipbook_draw_options* options,
                                           flipbook_draw_stats* stats);
/// Gives the index of the topmost sprite that is at least half opaque at a point of the world, or -1. `sort` is the
/// `flipbook_sort` that they are drawn with.
FLIPBOOK_API flipbook_status flipbook_pick(const flipbook_renderer* renderer, const flipbook_sprite* sprites,
                                           size_t count, flipbook_vec2 point, int64_t now, int32_t sort,
                                           int64_t* index);
/// Saves what the current viewport holds. Call it before swapping buffers.
FLIPBOOK_API flipbook_status flipbook_save_screenshot(flipbook_renderer* renderer, const char* png_path);

// Crowds

/// Sprites that stay on the GPU, so that a draw sends only what has changed.
typedef struct flipbook_crowd flipbook_crowd;

/// A sprite in one crowd. It is stale for good once the sprite is removed.
typedef struct flipbook_member {
    uint32_t index;  ///< Its place in the crowd, which never changes. A new crowd counts 0, 1, 2 and so on.
    uint32_t serial; ///< Tells it from others that had that place. It is 0 for no sprite.
} flipbook_member;

/// An empty crowd, with room for `capacity` sprites. It grows past that when it must.
FLIPBOOK_API flipbook_status flipbook_crowd_create(flipbook_renderer* renderer, size_t capacity,
                                                   flipbook_crowd** crowd);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_crowd_destroy(flipbook_crowd* crowd);
/// Adds copies of all the sprites, or of none. `members` takes one for each, and may be null.
FLIPBOOK_API flipbook_status flipbook_crowd_add(flipbook_crowd* crowd, const flipbook_sprite* sprites, size_t count,
                                                flipbook_member* members);
/// Reads a sprite back.
FLIPBOOK_API flipbook_status flipbook_crowd_get(const flipbook_crowd* crowd, flipbook_member member,
                                                flipbook_sprite* sprite);
/// Changes a sprite.
FLIPBOOK_API flipbook_status flipbook_crowd_set(flipbook_crowd* crowd, flipbook_member member,
                                                const flipbook_sprite* sprite);
/// Removes a sprite. The next one to be added takes the lowest free place.
FLIPBOOK_API flipbook_status flipbook_crowd_remove(flipbook_crowd* crowd, flipbook_member member);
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
                                                              flipbook_member* members, size_t capacity, size_t* count);
/// The same for a circle.
FLIPBOOK_API flipbook_status flipbook_crowd_find_in_circle(flipbook_crowd* crowd, flipbook_vec2 center, float radius,
                                                           int64_t now, flipbook_member* members, size_t capacity,
                                                           size_t* count);
/// As `flipbook_draw`.
FLIPBOOK_API flipbook_status flipbook_crowd_draw(flipbook_crowd* crowd, const flipbook_mat4* view, int64_t now,
                                                 const flipbook_draw_options* options, flipbook_draw_stats* stats);
/// As `flipbook_pick`. The member's `serial` is 0 if there is no sprite at that point.
FLIPBOOK_API flipbook_status flipbook_crowd_pick(flipbook_crowd* crowd, flipbook_vec2 point, int64_t now, int32_t sort,
                                                 flipbook_member* member);

// Text and panels

/// Sprites that grow in number, for text and panels to add to. Clear it and fill it in each frame.
typedef struct flipbook_list flipbook_list;
/// Glyphs as the frames of a sheet. A build without `FLIPBOOK_READERS` has none.
typedef struct flipbook_font flipbook_font;
/// A nine-slice: a picture that takes any size, and keeps its corners as they are.
typedef struct flipbook_panel flipbook_panel;

/// How a TrueType or OpenType font is read.
typedef struct flipbook_font_options {
    uint32_t size;          ///< `sizeof` this struct.
    int32_t pixel_size;     ///< The height of its em square; 0 stands for 16.
    const char* characters; ///< Those to draw at once. Any other is drawn when a text needs it.
    const char* root;       ///< As in `flipbook_sheet_options`.
} flipbook_font_options;

/// The values of `flipbook_text_options.align`.
enum flipbook_align {
    FLIPBOOK_ALIGN_LEFT = 0,   ///< The lines start together.
    FLIPBOOK_ALIGN_CENTER = 1, ///< They are centred.
    FLIPBOOK_ALIGN_RIGHT = 2   ///< They end together.
};

/// How text is set. Lengths are in the font's pixels.
typedef struct flipbook_text_options {
    uint32_t size;          ///< `sizeof` this struct.
    float width;            ///< Unless it is 0, lines are broken to fit it.
    int32_t align;          ///< A `flipbook_align`.
    flipbook_vec2 anchor;   ///< The point of the text that sits on the position, as a fraction of its size.
    flipbook_color outline; ///< The colour of an outline, if it is not transparent.
    flipbook_color shadow;  ///< The colour of a shadow, likewise.
} flipbook_text_options;

/// Which picture a panel is made of, and how.
typedef struct flipbook_panel_options {
    uint32_t size; ///< `sizeof` this struct.
    int32_t frame; ///< The index of a frame of the sheet.
    /// The widths of the `left`, `top`, `right` and `bottom` borders. If all are 0, those that the file gives.
    int32_t left, top, right, bottom;
    const char* box; ///< The box of that frame to take, such as an Aseprite slice.
    int32_t tiled;   ///< If not 0, the edges and the middle repeat, and are not stretched.
} flipbook_panel_options;

/// An empty list.
FLIPBOOK_API flipbook_status flipbook_list_create(flipbook_list** list);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_list_destroy(flipbook_list* list);
/// Empties it, and keeps its memory.
FLIPBOOK_API flipbook_status flipbook_list_clear(flipbook_list* list);
/// Adds copies of your own sprites.
FLIPBOOK_API flipbook_status flipbook_list_add(flipbook_list* list, const flipbook_sprite* sprites, size_t count);
/// As `flipbook_draw`.
FLIPBOOK_API flipbook_status flipbook_draw_list(flipbook_renderer* renderer, const flipbook_list* list,
                                                const flipbook_mat4* view, int64_t now,
                                                const flipbook_draw_options* options, flipbook_draw_stats* stats);
/// Draws a crowd with the list's sprites sorted in among its own.
FLIPBOOK_API flipbook_status flipbook_crowd_draw_with(flipbook_crowd* crowd, const flipbook_list* list,
                                                      const flipbook_mat4* view, int64_t now,
                                                      const flipbook_draw_options* options, flipbook_draw_stats* stats);

/// Opens a BMFont, TrueType or OpenType file. A null path gives the built-in pixel font.
FLIPBOOK_API flipbook_status flipbook_font_load(const char* path, const flipbook_font_options* options,
                                                flipbook_font** font);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_font_destroy(flipbook_font* font);
/// Makes art of its glyphs, to draw them as frames. Text does not need this.
FLIPBOOK_API flipbook_status flipbook_upload_font(flipbook_renderer* renderer, const flipbook_font* font,
                                                  flipbook_art* art);
/// Gives the width of the longest line, and the height of all.
FLIPBOOK_API flipbook_status flipbook_measure_text(const flipbook_font* font, const char* text,
                                                   const flipbook_text_options* options, flipbook_vec2* size);
/// Adds a sprite for each glyph. `like` gives the text's position, scale, tint and layer. Its art is not used.
FLIPBOOK_API flipbook_status flipbook_list_add_text(flipbook_list* list, const flipbook_font* font,
                                                    const flipbook_sprite* like, const char* text,
                                                    const flipbook_text_options* options);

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

#ifdef __cplusplus
}
#endif

#endif
