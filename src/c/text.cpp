#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

namespace {

TextStyle text_style_of(const flipbook_text_options* options) {
    const flipbook_text_options given = options_or_defaults(options);
    return {.width = given.width != 0 ? std::optional(given.width) : std::nullopt,
            .align = choice(given.align, Align::right, "align"),
            .anchor = given.anchor,
            .outline = std::bit_cast<Color>(given.outline),
            .shadow = std::bit_cast<Color>(given.shadow)};
}

} // namespace

flipbook_status flipbook_font_load(const char* path, const flipbook_font_options* options, flipbook_font** font) {
    return guarded(__func__, [&] {
        const flipbook_font_options given = options_or_defaults(options, offsetof(flipbook_font_options, root));
        FontOptions chosen{.characters = given.characters != nullptr ? given.characters : "",
                           .root = detail::path_from(given.root != nullptr ? given.root : "")};
        chosen.pixel_size = given.pixel_size != 0 ? given.pixel_size : chosen.pixel_size;
        create(font,
               [&] { return path != nullptr ? Font::load(detail::path_from(path), chosen) : Font::built_in(chosen); });
    });
}

flipbook_status flipbook_font_destroy(flipbook_font* font) {
    return destroy(__func__, font);
}

flipbook_status flipbook_upload_font(flipbook_renderer* renderer, const flipbook_font* font, flipbook_art* art) {
    return guarded(__func__, [&] {
        flipbook_art& result = required(art, "art");
        result = std::bit_cast<flipbook_art>(object_of(renderer)->upload(object_of(font)->sheet()));
    });
}

flipbook_status flipbook_measure_text(const flipbook_font* font, const char* text, const flipbook_text_options* options,
                                      flipbook_vec2* size) {
    return guarded(__func__, [&] {
        required(size, "size") = object_of(font)->measure(required_text(text, "text"), text_style_of(options));
    });
}

flipbook_status flipbook_list_add_text(flipbook_list* list, const flipbook_font* font, const flipbook_sprite* like,
                                       const char* text, const flipbook_text_options* options) {
    return guarded(__func__, [&] {
        object_of(font)->add(*object_of(list), sprite_of(like), required_text(text, "text"), text_style_of(options));
    });
}
