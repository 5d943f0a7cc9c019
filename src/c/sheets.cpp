#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

namespace {

SheetOptions sheet_options_of(const flipbook_sheet_options* options) {
    const flipbook_sheet_options given = options_or_defaults(options, offsetof(flipbook_sheet_options, root));
    return {.grid = {given.cell_width, given.cell_height, given.columns, given.rows, given.margin, given.spacing},
            .guess_grid = given.guess_grid != 0,
            .color_key = given.color_key.a != 0
                             ? std::optional(Color{given.color_key.r, given.color_key.g, given.color_key.b})
                             : std::nullopt,
            .premultiplied = given.premultiplied != 0,
            .fps = given.fps != 0 ? std::optional(given.fps) : std::nullopt,
            .anchor = given.has_anchor != 0 || Vec2(given.anchor) != Vec2{} ? std::optional<Vec2>(given.anchor)
                                                                            : std::nullopt,
            .layers = names_of(given.layers, given.layer_count, "layers"),
            .description = text_or_empty(given.description),
            .root = detail::path_from(text_or_empty(given.root)),
            .filter = own_filter_of(given)};
}

} // namespace

flipbook_status flipbook_sheet_load(const char* path, const flipbook_sheet_options* options, flipbook_sheet** sheet) {
    return guarded(__func__, [&] {
        create(sheet,
               [&] { return Sheet::load(detail::path_from(required_text(path, "path")), sheet_options_of(options)); });
    });
}

flipbook_status flipbook_sheet_from_memory(const void* bytes, size_t count, const flipbook_sheet_options* options,
                                           flipbook_sheet** sheet) {
    return guarded(__func__, [&] {
        create(sheet, [&] {
            return Sheet::from_memory(array_of(static_cast<const std::byte*>(bytes), count, "bytes"),
                                      sheet_options_of(options));
        });
    });
}

flipbook_status flipbook_sheet_from_pixels(const flipbook_color* pixels, int32_t width, int32_t height,
                                           const flipbook_sheet_options* options, flipbook_sheet** sheet) {
    return guarded(__func__, [&] {
        if (std::min(width, height) <= 0 || std::max(width, height) > Limits{}.image_side) {
            fail(std::min(width, height) <= 0 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
                 "an image cannot be ", Size{width, height});
        }
        const auto colors =
            array_of(pixels, static_cast<std::size_t>(width) * static_cast<std::size_t>(height), "pixels");
        create(sheet, [&] {
            Image image({width, height});
            std::transform(colors.begin(), colors.end(), image.pixels.begin(),
                           [](flipbook_color color) { return std::bit_cast<Color>(color); });
            return Sheet::from_image(std::move(image), sheet_options_of(options));
        });
    });
}

flipbook_status flipbook_sheet_from_texture(flipbook_renderer* renderer, uint32_t texture, int32_t width,
                                            int32_t height, int32_t bottom_up, const flipbook_sheet_options* options,
                                            flipbook_sheet** sheet) {
    return guarded(__func__, [&] {
        create(sheet, [&] {
            return object_of(renderer)->sheet_from_texture({texture, {width, height}, bottom_up != 0},
                                                           sheet_options_of(options));
        });
    });
}

flipbook_status flipbook_load(flipbook_renderer* renderer, const char* path, const flipbook_sheet_options* options,
                              flipbook_sheet** sheet, flipbook_art* art) {
    return guarded(__func__, [&] {
        flipbook_art& result = required(art, "art");
        create(sheet, [&] {
            return object_of(renderer)->load(detail::path_from(required_text(path, "path")), sheet_options_of(options));
        });
        result = std::bit_cast<flipbook_art>(std::get<Art>(*object_of(*sheet)).id());
    });
}

flipbook_status flipbook_sheet_destroy(flipbook_sheet* sheet) {
    return destroy(__func__, sheet);
}

flipbook_status flipbook_sheet_count(const flipbook_sheet* sheet, flipbook_sheet_counts* counts) {
    return guarded(__func__, [&] {
        const auto own = sheet_of(sheet);
        required(counts, "counts") = {count_for_c(own->frames()), count_for_c(own->clips()),
                                      count_for_c(own->warnings())};
    });
}

flipbook_status flipbook_sheet_frame(const flipbook_sheet* sheet, int32_t index, flipbook_frame_info* info) {
    return guarded(__func__, [&] {
        const auto own = sheet_of(sheet);
        const Frame& frame = item_of(own->frames(), index, "frame");
        required(info, "info") = {frame.name.c_str(), frame.size.width, frame.size.height, frame.pivot};
    });
}

flipbook_status flipbook_sheet_clip(const flipbook_sheet* sheet, int32_t index, flipbook_clip_info* info) {
    return guarded(__func__, [&] {
        const auto own = sheet_of(sheet);
        const Clip& clip = item_of(own->clips(), index, "clip");
        required(info, "info") = {clip.name.c_str(), static_cast<std::int32_t>(clip.frames.size()), clip.repeat,
                                  own->duration(own->play(index, {})).count()};
    });
}

flipbook_status flipbook_sheet_warning(const flipbook_sheet* sheet, int32_t index, const char** text) {
    return guarded(__func__,
                   [&] { required(text, "text") = item_of(sheet_of(sheet)->warnings(), index, "warning").c_str(); });
}

flipbook_status flipbook_sheet_is_outdated(const flipbook_sheet* sheet, int32_t* outdated) {
    return guarded(__func__, [&] { required(outdated, "outdated") = sheet_of(sheet)->is_outdated() ? 1 : 0; });
}
