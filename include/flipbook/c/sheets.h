#ifndef FLIPBOOK_C_SHEETS_H
#define FLIPBOOK_C_SHEETS_H

// Sheets

#include <flipbook/c/values.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Frames and clips, with no OpenGL in them. Any thread may use one. The names that it gives last until it is destroyed
/// or reloaded.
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
    int32_t guess_grid;        ///< If not 0, the grid is guessed.
    flipbook_color color_key;  ///< Unless its alpha is 0, this colour becomes transparent.
    int32_t has_anchor;        ///< Set this to 1 for an `anchor` of (0, 0). Any other is used without it.
    flipbook_vec2 anchor;      ///< Every frame's pivot as a fraction of its size: (0.5, 1) is the feet.
    double fps;                ///< The rate of all clips.
    const char* description;   ///< The JSON text of a description, in place of the file beside the art.
    const char* root;          ///< Data files may name any file under this folder, besides their own project's.
    const char* const* layers; ///< The names of the Aseprite layers to draw, in place of the visible ones.
    size_t layer_count;        ///< How many there are.
    int32_t premultiplied;     ///< If not 0, the image's colours are already multiplied by its alpha.
    int32_t has_filter; ///< Set this to 1 for a `filter` of `FLIPBOOK_FILTER_NEAREST`. Any other is used without it.
    int32_t filter;     ///< A `flipbook_filter` for its sprites, in place of the draw's.
} flipbook_sheet_options;

/// How much a sheet holds: its `frames`, its `clips`, and the `warnings` from loading it.
typedef struct flipbook_sheet_counts {
    int32_t frames, clips, warnings;
} flipbook_sheet_counts;

/// One frame of a sheet.
typedef struct flipbook_frame_info {
    const char* name; ///< From the sheet's file.
    /// Its `width` and `height` in pixels.
    int32_t width, height;
    flipbook_vec2 pivot; ///< In pixels from its top left.
} flipbook_frame_info;

/// One clip of a sheet.
typedef struct flipbook_clip_info {
    const char* name; ///< From the sheet's file.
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
/// Something doubtful about the file.
FLIPBOOK_API flipbook_status flipbook_sheet_warning(const flipbook_sheet* sheet, int32_t index, const char** text);
/// Gives 1 if its files have changed since it was loaded, and else 0.
FLIPBOOK_API flipbook_status flipbook_sheet_is_outdated(const flipbook_sheet* sheet, int32_t* outdated);

#ifdef __cplusplus
}
#endif

#endif
