#ifndef FLIPBOOK_C_DRAWING_H
#define FLIPBOOK_C_DRAWING_H

// Drawing

#include <flipbook/c/sheets.h>

#ifdef __cplusplus
extern "C" {
#endif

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

/// Which way sprites face in a 3D scene.
enum flipbook_facing {
    FLIPBOOK_FACING_PLANE = 0,  ///< They lie along the world's x and y axes.
    FLIPBOOK_FACING_CAMERA = 1, ///< They are parallel to the screen.
    FLIPBOOK_FACING_UPRIGHT = 2 ///< They stand along `vertical`, and turn about it toward the camera.
};

/// What a draw does with the depth buffer. The last two make each pixel either dropped or opaque.
enum flipbook_depth {
    FLIPBOOK_DEPTH_TEST = 0,  ///< It is tested if you have the test on, and never written.
    FLIPBOOK_DEPTH_WRITE = 1, ///< It is tested with your depth function, and written.
    FLIPBOOK_DEPTH_ORDER = 2  ///< In a 2D view, it stands in for sorting. Clear it to 1 first.
};

/// Whether the framebuffer encodes colours to sRGB.
enum flipbook_srgb {
    FLIPBOOK_SRGB_AS_REPORTED = 0, ///< As the driver or the draw's `target` says.
    FLIPBOOK_SRGB_OFF = 1,         ///< It does not.
    FLIPBOOK_SRGB_ON = 2           ///< It does.
};

/// A fragment shader of yours, in one renderer. The `opaque` word is zero for none.
typedef struct flipbook_shader {
    uint32_t opaque;
} flipbook_shader;

/// One entry of a palette. A pixel matches `from` by red, green and blue, and takes the colour `to`.
typedef struct flipbook_color_swap {
    flipbook_color from, to;
} flipbook_color_swap;

/// What a draw must know about the framebuffer that it goes to.
typedef struct flipbook_draw_target {
    /// The `width` and `height` that were given to `glViewport`.
    int32_t width, height;
    int32_t multisampled; ///< If not 0, it has more than one sample a pixel.
    int32_t srgb;         ///< If not 0, colours are encoded to sRGB as they are written.
} flipbook_draw_target;

/// A point light, or a cone. Start from `flipbook_make_light`, which sets the `opaque` words.
typedef struct flipbook_light {
    uint32_t opaque[4];
    flipbook_vec2 position; ///< In the world.
    float radius;           ///< Where it has faded to nothing.
    flipbook_color color;   ///< Its alpha dims it.
    float intensity;        ///< Multiplies the colour.
    float direction;        ///< The way that a cone points, in radians from +x toward +y.
    float spread;           ///< The cone's whole angle, in radians. A full turn or more shines all round.
    float softness;         ///< The share of that angle over which it fades at its sides.
} flipbook_light;

/// A white light that shines all round.
FLIPBOOK_API flipbook_light flipbook_make_light(flipbook_vec2 position, float radius);

/// What a draw's sprites are multiplied by.
typedef struct flipbook_lighting {
    flipbook_color ambient;             ///< The light that is everywhere. Its alpha is not used.
    const flipbook_light* lights;       ///< Any number.
    size_t light_count;                 ///< How many there are.
    const flipbook_layer_range* layers; ///< If given, sprites of other layers keep their own colours.
} flipbook_lighting;

/// How one draw works.
typedef struct flipbook_draw_options {
    uint32_t size;          ///< `sizeof` this struct.
    int32_t filter;         ///< A `flipbook_filter`.
    int32_t sort;           ///< A `flipbook_sort`.
    int32_t snap;           ///< If not 0, the view and unrotated sprites keep to whole pixels.
    int32_t skip_restoring; ///< If not 0, OpenGL's state is neither read nor put back; see docs/embedding.md.
    int32_t y_axis;         ///< A `flipbook_y_axis`. A list says this itself.
    /// If given, OpenGL is not asked. With `skip_restoring` too, a draw asks only whether its context is current.
    const flipbook_draw_target* target;
    const flipbook_lighting* lighting; ///< Without it, sprites show their own colours.
    const float* z;                    ///< If given, the third coordinate of each sprite of the array or the list.
    int32_t facing;                    ///< A `flipbook_facing`.
    float vertical[3]; ///< The direction in the world that a billboard's +y takes. If it is all zero, the world's y.
    int32_t depth;     ///< A `flipbook_depth`.
    float cutout; ///< Unless the depth is only tested, pixels less opaque than this are dropped: 0.5 if it is not set.
    int32_t srgb; ///< A `flipbook_srgb`, for a driver that misreports it.
    flipbook_shader shader;   ///< From `flipbook_compile`.
    const float* parameters;  ///< Up to 64 values for the shader's `vec4 parameters[16]`.
    size_t parameter_count;   ///< How many there are.
    const uint32_t* textures; ///< The OpenGL names of up to three textures, for the shader's `flipbook_textures`.
    size_t texture_count;     ///< How many there are.
} flipbook_draw_options;

/// Which sprites a pick looks at, and how they are drawn.
typedef struct flipbook_pick_options {
    uint32_t size; ///< `sizeof` this struct.
    /// The `width` and `height` of the viewport, if there is a `view`.
    int32_t width, height;
    const flipbook_mat4* view; ///< If given, the point is a pixel of the viewport, and not a point of the world.
    const flipbook_draw_options* drawn_with; ///< The draw's options, for their order, y axis, z, facing and depth.
    const flipbook_layer_range* layers;      ///< If given, sprites of other layers are passed over.
} flipbook_pick_options;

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
/// Opens a file as `flipbook_sheet_load` does, and sends it to the GPU. Both results follow `flipbook_reload_changed`.
/// The art lasts until the sheet is destroyed and no crowd shows it.
FLIPBOOK_API flipbook_status flipbook_load(flipbook_renderer* renderer, const char* path,
                                           const flipbook_sheet_options* options, flipbook_sheet** sheet,
                                           flipbook_art* art);
/// Loads again the art from `flipbook_load`, and the fonts, panels, tilesets and levels that it has drawn, if their
/// files have changed. Call it once a frame. `count` takes how many it loaded, and may be null.
FLIPBOOK_API flipbook_status flipbook_reload_changed(flipbook_renderer* renderer, int32_t* count);
/// Copies a 2D texture of yours as it is now, and cuts it as `flipbook_sheet_from_pixels` does. Set `bottom_up` if its
/// first row is the picture's bottom.
FLIPBOOK_API flipbook_status flipbook_sheet_from_texture(flipbook_renderer* renderer, uint32_t texture, int32_t width,
                                                         int32_t height, int32_t bottom_up,
                                                         const flipbook_sheet_options* options, flipbook_sheet** sheet);
/// Sends a sheet's frames to the GPU, as art that you replace and release yourself. It is never reloaded.
FLIPBOOK_API flipbook_status flipbook_upload(flipbook_renderer* renderer, const flipbook_sheet* sheet,
                                             flipbook_art* art);
/// Swaps the sheet behind art from `flipbook_upload`. Its sprites go on with the clips of the same names.
FLIPBOOK_API flipbook_status flipbook_replace(flipbook_renderer* renderer, flipbook_art art,
                                              const flipbook_sheet* sheet);
/// Frees art from `flipbook_upload`. Sprites that still show it are skipped.
FLIPBOOK_API flipbook_status flipbook_release(flipbook_renderer* renderer, flipbook_art art);
/// Makes a palette of up to 256 swaps, for `flipbook_extras`.
FLIPBOOK_API flipbook_status flipbook_palette_add(flipbook_renderer* renderer, const flipbook_color_swap* swaps,
                                                  size_t count, flipbook_palette* palette);
/// Frees it. Sprites that still have it then swap nothing.
FLIPBOOK_API flipbook_status flipbook_palette_remove(flipbook_renderer* renderer, flipbook_palette palette);
/// Compiles GLSL that defines `vec4 shade(vec2 texel)`; see docs/shaders.md. It runs `margin` texels past each frame.
FLIPBOOK_API flipbook_status flipbook_compile(flipbook_renderer* renderer, const char* source, float margin,
                                              flipbook_shader* shader);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_shader_release(flipbook_renderer* renderer, flipbook_shader shader);
/// Compiles now what draws of arrays with these options would compile on first use.
FLIPBOOK_API flipbook_status flipbook_warm_up(flipbook_renderer* renderer, const flipbook_draw_options* options);
/// Draws an array in one call, reading it where it lies. `stats` may be null.
FLIPBOOK_API flipbook_status flipbook_draw(flipbook_renderer* renderer, const flipbook_sprite* sprites, size_t count,
                                           const flipbook_mat4* view, int64_t now, const flipbook_draw_options* options,
                                           flipbook_draw_stats* stats);
/// Gives the index of the topmost sprite that is at least half opaque at a point of the world, or -1. `sort` is the
/// `flipbook_sort` that they are drawn with.
FLIPBOOK_API flipbook_status flipbook_pick(const flipbook_renderer* renderer, const flipbook_sprite* sprites,
                                           size_t count, flipbook_vec2 point, int64_t now, int32_t sort,
                                           int64_t* index);
/// The same among some layers, or in 3D.
FLIPBOOK_API flipbook_status flipbook_pick_with(const flipbook_renderer* renderer, const flipbook_sprite* sprites,
                                                size_t count, flipbook_vec2 point, int64_t now,
                                                const flipbook_pick_options* options, int64_t* index);
/// Saves what the current viewport holds. Call it before swapping buffers.
FLIPBOOK_API flipbook_status flipbook_save_screenshot(flipbook_renderer* renderer, const char* png_path);

#ifdef __cplusplus
}
#endif

#endif
