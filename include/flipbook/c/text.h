#ifndef FLIPBOOK_C_TEXT_H
#define FLIPBOOK_C_TEXT_H

// Text

#include <flipbook/c/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A typeface, with any others that it falls back on. A build without `FLIPBOOK_READERS` has no text.
typedef struct flipbook_font flipbook_font;

/// How a font is made.
typedef struct flipbook_font_options {
    uint32_t size;             ///< `sizeof` this struct.
    int32_t pixel_size;        ///< The height of a TrueType font's em square: 16 if it is not set.
    const char* characters;    ///< Those to draw at once. Any other is drawn when a text needs it.
    const char* root;          ///< As in `flipbook_sheet_options`.
    const char* language;      ///< A tag such as "ja", for a font whose letters differ between languages.
    int32_t distance_field;    ///< If not 0, a TrueType font's letters stay sharp at any scale.
    int32_t weight;            ///< Of a variable font, from 1 to 1000: 400 if it is not set.
    int32_t face;              ///< Which font of a collection, from 0.
    int32_t proportional;      ///< If not 0, each glyph from a grid is as wide as its ink.
    int32_t has_outline_width; ///< Set this to 1 for an `outline_width` of 0. Any other is used without it.
    int32_t outline_width;     ///< In pixels, up to 16: 1 if it is not set.
    /// `has_filter` and `filter` are as in `flipbook_sheet_options`.
    int32_t has_filter, filter;
} flipbook_font_options;

/// The values of `flipbook_text_options.align`.
enum flipbook_align {
    FLIPBOOK_ALIGN_LEFT = 0,   ///< The lines are on the left.
    FLIPBOOK_ALIGN_CENTER = 1, ///< They are centred.
    FLIPBOOK_ALIGN_RIGHT = 2,  ///< They are on the right.
    FLIPBOOK_ALIGN_START = 3,  ///< They are on the left, but on the right in Arabic and Hebrew.
    FLIPBOOK_ALIGN_END = 4     ///< They are on the other side.
};

/// Which way a paragraph runs.
enum flipbook_text_direction {
    FLIPBOOK_AS_FIRST_LETTER = 0, ///< As its first letter does.
    FLIPBOOK_LEFT_TO_RIGHT = 1,   ///< As English does.
    FLIPBOOK_RIGHT_TO_LEFT = 2    ///< As Arabic does.
};

/// How text is set. Lengths are in the font's pixels.
typedef struct flipbook_text_options {
    uint32_t size;               ///< `sizeof` this struct.
    float width;                 ///< Unless it is 0, lines are broken to fit it.
    int32_t align;               ///< A `flipbook_align`.
    flipbook_vec2 anchor;        ///< The point of the text that sits on the position, as a fraction of its size.
    flipbook_color outline;      ///< The colour of an outline, if it is not transparent.
    flipbook_color shadow;       ///< The colour of a shadow, likewise.
    flipbook_vec2 shadow_offset; ///< From the text to its shadow: (1, 1) if it is not set.
    /// `line_spacing` is added between lines, and `letter_spacing` between letters.
    float line_spacing, letter_spacing;
    int32_t pixel_size; ///< If set, it takes the place of the font's own.
    int32_t max_lines;  ///< If above 0, text past this many lines is cut off, and an ellipsis ends the last.
    int32_t direction;  ///< A `flipbook_text_direction`.
} flipbook_text_options;

/// A font's `pixel_size`, its `line_height`, and its `baseline` from the top of a line.
typedef struct flipbook_font_info {
    int32_t pixel_size, line_height, baseline;
} flipbook_font_info;

/// Opens a BMFont, TrueType or OpenType file. A null path gives the built-in pixel font.
FLIPBOOK_API flipbook_status flipbook_font_load(const char* path, const flipbook_font_options* options,
                                                flipbook_font** font);
/// The same from the bytes of a file that names no other.
FLIPBOOK_API flipbook_status flipbook_font_from_memory(const void* bytes, size_t count,
                                                       const flipbook_font_options* options, flipbook_font** font);
/// Makes a font of a sheet. `characters` has one for each of its frames in turn.
FLIPBOOK_API flipbook_status flipbook_font_from_grid(const flipbook_sheet* sheet, const char* characters,
                                                     const flipbook_font_options* options, flipbook_font** font);
/// From now on, the font takes what it lacks from the other. A null one stands for the fonts on the player's machine,
/// which come last.
FLIPBOOK_API flipbook_status flipbook_font_add_fallback(flipbook_font* font, const flipbook_font* other);
/// Describes it.
FLIPBOOK_API flipbook_status flipbook_font_describe(const flipbook_font* font, flipbook_font_info* info);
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
/// Writes a character that your window reports, and a closing zero, into 5 bytes. A number that is no character gives
/// U+FFFD.
FLIPBOOK_API flipbook_status flipbook_to_utf8(uint32_t character, char* text);

/// Text that is laid out once, to be drawn and asked about. An offset counts bytes from its start, and a point counts
/// from its position.
typedef struct flipbook_layout flipbook_layout;

/// A part of a paragraph that has a look of its own. What it leaves at zero is as in the rest.
typedef struct flipbook_text_run {
    const char* text;          ///< It may be null.
    flipbook_color color;      ///< Unless its alpha is 0, it takes the place of the tint.
    int32_t pixel_size;        ///< As in `flipbook_text_options`.
    const flipbook_font* font; ///< In place of the layout's.
    /// A sprite of art from `flipbook_load`, set after the text as a letter of one byte.
    const flipbook_sprite* sprite;
} flipbook_text_run;

/// How a text came out.
typedef struct flipbook_layout_info {
    flipbook_vec2 size; ///< As `flipbook_measure_text` gives.
    int32_t lines;      ///< At least 1.
    int32_t is_cut;     ///< 1 if `max_lines` has cut it off.
    size_t letters;     ///< Of those that were not cut off. Spaces and line breaks count.
} flipbook_layout_info;

/// Lays out copies of the runs.
FLIPBOOK_API flipbook_status flipbook_layout_create(const flipbook_font* font, const flipbook_text_run* runs,
                                                    size_t count, const flipbook_text_options* options,
                                                    flipbook_layout** layout);
/// Frees it.
FLIPBOOK_API flipbook_status flipbook_layout_destroy(flipbook_layout* layout);
/// Describes it.
FLIPBOOK_API flipbook_status flipbook_layout_describe(const flipbook_layout* layout, flipbook_layout_info* info);
/// Gives the line that a caret before that offset is drawn as. It has no width.
FLIPBOOK_API flipbook_status flipbook_layout_caret(const flipbook_layout* layout, size_t offset, flipbook_rect* caret);
/// Gives the offset of the caret that is nearest to a point.
FLIPBOOK_API flipbook_status flipbook_layout_caret_near(const flipbook_layout* layout, flipbook_vec2 point,
                                                        size_t* offset);
/// Gives the offset of the letter under a point, or -1.
FLIPBOOK_API flipbook_status flipbook_layout_letter_at(const flipbook_layout* layout, flipbook_vec2 point,
                                                       int64_t* offset);
/// Gives the offset one letter further on. A letter is a character with its accents, or a whole emoji.
FLIPBOOK_API flipbook_status flipbook_layout_next(const flipbook_layout* layout, size_t offset, size_t* next);
/// Gives the offset one letter back.
FLIPBOOK_API flipbook_status flipbook_layout_previous(const flipbook_layout* layout, size_t offset, size_t* previous);
/// Adds its first so many letters, as a typewriter does. `SIZE_MAX` adds them all.
FLIPBOOK_API flipbook_status flipbook_list_add_layout(flipbook_list* list, const flipbook_layout* layout,
                                                      const flipbook_sprite* like, size_t letters);

#ifdef __cplusplus
}
#endif

#endif
