#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

// They are inline so that a build with no readers, which calls none of them, leaves them out.
namespace {

inline FontOptions font_options_of(const flipbook_font_options* options) {
    const flipbook_font_options given = options_or_defaults(options, offsetof(flipbook_font_options, root));
    FontOptions chosen{.characters = text_or_empty(given.characters),
                       .proportional = given.proportional != 0,
                       .root = detail::path_from(text_or_empty(given.root)),
                       .filter = own_filter_of(given),
                       .distance_field = given.distance_field != 0,
                       .face = given.face,
                       .language = text_or_empty(given.language)};
    chosen.pixel_size = given.pixel_size != 0 ? given.pixel_size : chosen.pixel_size;
    chosen.weight = given.weight != 0 ? given.weight : chosen.weight;
    if (given.has_outline_width != 0 || given.outline_width != 0) {
        chosen.outline_width = given.outline_width;
    }
    return chosen;
}

inline TextStyle text_style_of(const flipbook_text_options* options) {
    const flipbook_text_options given = options_or_defaults(options, offsetof(flipbook_text_options, shadow_offset));
    return {.width = given.width != 0 ? std::optional(given.width) : std::nullopt,
            .align = choice(given.align, Align::end, "align"),
            .anchor = given.anchor,
            .line_spacing = given.line_spacing,
            .letter_spacing = given.letter_spacing,
            .outline = color_of(given.outline),
            .shadow = color_of(given.shadow),
            .shadow_offset =
                Vec2(given.shadow_offset) != Vec2{} ? Vec2(given.shadow_offset) : TextStyle{}.shadow_offset,
            .size = given.pixel_size,
            .max_lines = given.max_lines,
            .direction = choice(given.direction, TextDirection::right_to_left, "direction")};
}

inline TextRun text_run_of(const flipbook_text_run& given) {
    return {text_or_empty(given.text), given.color.a != 0 ? std::optional(color_of(given.color)) : std::nullopt,
            given.pixel_size, given.font != nullptr ? std::optional(*object_of(given.font)) : std::nullopt,
            given.sprite != nullptr ? std::optional(sprite_of(given.sprite)) : std::nullopt};
}

} // namespace

flipbook_status flipbook_font_load(const char* path, const flipbook_font_options* options, flipbook_font** font) {
    return with_readers(__func__, [&](auto...) {
        const FontOptions chosen = font_options_of(options);
        create(font,
               [&] { return path != nullptr ? Font::load(detail::path_from(path), chosen) : Font::built_in(chosen); });
    });
}

flipbook_status flipbook_font_from_memory(const void* bytes, size_t count, const flipbook_font_options* options,
                                          flipbook_font** font) {
    return with_readers(__func__, [&](auto...) {
        create(font, [&] {
            return Font::from_memory(array_of(static_cast<const std::byte*>(bytes), count, "bytes"),
                                     font_options_of(options));
        });
    });
}

flipbook_status flipbook_font_from_grid(const flipbook_sheet* sheet, const char* characters,
                                        const flipbook_font_options* options, flipbook_font** font) {
    return with_readers(__func__, [&](auto...) {
        create(font, [&] {
            return Font::from_grid(*sheet_of(sheet), required_text(characters, "characters"), font_options_of(options));
        });
    });
}

flipbook_status flipbook_font_add_fallback(flipbook_font* font, const flipbook_font* other) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(font);
        *own = other != nullptr ? own->with_fallback(*object_of(other)) : own->with_installed_fallbacks();
    });
}

flipbook_status flipbook_font_describe(const flipbook_font* font, flipbook_font_info* info) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(font);
        required(info, "info") = {own->size(), own->line_height(), own->baseline()};
    });
}

flipbook_status flipbook_font_destroy(flipbook_font* font) {
    return destroy(__func__, font);
}

flipbook_status flipbook_upload_font(flipbook_renderer* renderer, const flipbook_font* font, flipbook_art* art) {
    return with_readers(__func__, [&](auto...) {
        flipbook_art& result = required(art, "art");
        result = std::bit_cast<flipbook_art>(object_of(renderer)->upload(object_of(font)->sheet()));
    });
}

flipbook_status flipbook_measure_text(const flipbook_font* font, const char* text, const flipbook_text_options* options,
                                      flipbook_vec2* size) {
    return with_readers(__func__, [&](auto...) {
        required(size, "size") = object_of(font)->measure(required_text(text, "text"), text_style_of(options));
    });
}

flipbook_status flipbook_list_add_text(flipbook_list* list, const flipbook_font* font, const flipbook_sprite* like,
                                       const char* text, const flipbook_text_options* options) {
    return with_readers(__func__, [&](auto...) {
        object_of(font)->add(*list_of(list), sprite_of(like), required_text(text, "text"), text_style_of(options));
    });
}

flipbook_status flipbook_to_utf8(uint32_t character, char* text) {
    return with_readers(__func__, [&](auto...) {
        const std::string bytes = to_utf8(character);
        std::memcpy(&required(text, "text"), bytes.c_str(), bytes.size() + 1);
    });
}

flipbook_status flipbook_layout_create(const flipbook_font* font, const flipbook_text_run* runs, size_t count,
                                       const flipbook_text_options* options, flipbook_layout** layout) {
    return with_readers(__func__, [&](auto...) {
        std::vector<TextRun> copies;
        for (const flipbook_text_run& run : array_of(runs, count, "runs")) {
            copies.push_back(text_run_of(run));
        }
        create(layout, [&] { return TextLayout(*object_of(font), copies, text_style_of(options)); });
    });
}

flipbook_status flipbook_layout_destroy(flipbook_layout* layout) {
    return destroy(__func__, layout);
}

flipbook_status flipbook_layout_describe(const flipbook_layout* layout, flipbook_layout_info* info) {
    return with_readers(__func__, [&](auto...) {
        const auto own = object_of(layout);
        required(info, "info") = {own->size(), own->line_count(), own->is_cut() ? 1 : 0, own->letter_count()};
    });
}

flipbook_status flipbook_layout_caret(const flipbook_layout* layout, size_t offset, flipbook_rect* caret) {
    return with_readers(__func__, [&](auto...) {
        required(caret, "caret") = std::bit_cast<flipbook_rect>(object_of(layout)->caret(offset));
    });
}

flipbook_status flipbook_layout_caret_near(const flipbook_layout* layout, flipbook_vec2 point, size_t* offset) {
    return with_readers(__func__, [&](auto...) { required(offset, "offset") = object_of(layout)->caret_near(point); });
}

flipbook_status flipbook_layout_letter_at(const flipbook_layout* layout, flipbook_vec2 point, int64_t* offset) {
    return with_readers(
        __func__, [&](auto...) { required(offset, "offset") = index_for_c(object_of(layout)->letter_at(point)); });
}

flipbook_status flipbook_layout_next(const flipbook_layout* layout, size_t offset, size_t* next) {
    return with_readers(__func__, [&](auto...) { required(next, "next") = object_of(layout)->next(offset); });
}

flipbook_status flipbook_layout_previous(const flipbook_layout* layout, size_t offset, size_t* previous) {
    return with_readers(__func__,
                        [&](auto...) { required(previous, "previous") = object_of(layout)->previous(offset); });
}

flipbook_status flipbook_list_add_layout(flipbook_list* list, const flipbook_layout* layout,
                                         const flipbook_sprite* like, size_t letters) {
    return with_readers(__func__, [&](auto...) { object_of(layout)->add(*list_of(list), sprite_of(like), letters); });
}
