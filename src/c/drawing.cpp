#include "c/draw_options.hpp"

using namespace flipbook;
using namespace flipbook::c;

flipbook_status flipbook_renderer_create(flipbook_loader loader, const flipbook_renderer_options* options,
                                         flipbook_renderer** renderer) {
    return guarded(__func__, [&] {
        const std::int32_t threads = options_or_defaults(options).threads;
        create(renderer,
               [&] { return Renderer(&required(loader, "loader"), {.threads = threads == 0 ? 1 : threads}); });
    });
}

flipbook_status flipbook_renderer_destroy(flipbook_renderer* renderer) {
    return destroy(__func__, renderer);
}

flipbook_status flipbook_renderer_restore(flipbook_renderer* renderer, flipbook_loader loader) {
    return guarded(__func__, [&] { object_of(renderer)->restore(&required(loader, "loader")); });
}

flipbook_status flipbook_upload(flipbook_renderer* renderer, const flipbook_sheet* sheet, flipbook_art* art) {
    return guarded(__func__, [&] {
        flipbook_art& result = required(art, "art");
        result = std::bit_cast<flipbook_art>(object_of(renderer)->upload(*sheet_of(sheet)));
    });
}

flipbook_status flipbook_replace(flipbook_renderer* renderer, flipbook_art art, const flipbook_sheet* sheet) {
    return guarded(__func__, [&] { object_of(renderer)->replace(std::bit_cast<SheetId>(art), *sheet_of(sheet)); });
}

flipbook_status flipbook_release(flipbook_renderer* renderer, flipbook_art art) {
    return guarded(__func__, [&] {
        const auto own = object_of(renderer);
        static_cast<void>(own->sheet(std::bit_cast<SheetId>(art))); // It throws if the art is stale.
        own->release(std::bit_cast<SheetId>(art));
    });
}

flipbook_status flipbook_reload_changed(flipbook_renderer* renderer, int32_t* count) {
    return guarded(__func__, [&] {
        const int reloaded = object_of(renderer)->reload_changed();
        if (count != nullptr) {
            *count = reloaded;
        }
    });
}

flipbook_status flipbook_palette_add(flipbook_renderer* renderer, const flipbook_color_swap* swaps, size_t count,
                                     flipbook_palette* palette) {
    return guarded(__func__, [&] {
        flipbook_palette& result = required(palette, "palette");
        result = std::bit_cast<flipbook_palette>(
            object_of(renderer)->add_palette(array_as<ColorSwap>(swaps, count, "swaps")));
    });
}

flipbook_status flipbook_palette_remove(flipbook_renderer* renderer, flipbook_palette palette) {
    return guarded(__func__, [&] { object_of(renderer)->remove_palette(std::bit_cast<PaletteId>(palette)); });
}

flipbook_status flipbook_compile(flipbook_renderer* renderer, const char* source, float margin,
                                 flipbook_shader* shader) {
    return guarded(__func__, [&] {
        flipbook_shader& result = required(shader, "shader");
        result =
            std::bit_cast<flipbook_shader>(object_of(renderer)->compile(required_text(source, "source"), {margin}));
    });
}

flipbook_status flipbook_shader_release(flipbook_renderer* renderer, flipbook_shader shader) {
    return guarded(__func__, [&] { object_of(renderer)->release(std::bit_cast<ShaderId>(shader)); });
}

flipbook_status flipbook_warm_up(flipbook_renderer* renderer, const flipbook_draw_options* options) {
    return guarded(__func__, [&] { object_of(renderer)->warm_up(*DrawOptionsOf(options, 1)); });
}

// These three read the sprites where they lie: drawing and picking are safe for any bytes.
flipbook_status flipbook_draw(flipbook_renderer* renderer, const flipbook_sprite* sprites, size_t count,
                              const flipbook_mat4* view, int64_t now, const flipbook_draw_options* options,
                              flipbook_draw_stats* stats) {
    return guarded(__func__, [&] {
        const DrawStats done = object_of(renderer)->draw(array_as<Sprite>(sprites, count, "sprites"), view_of(view),
                                                         Time(now), *DrawOptionsOf(options, count));
        if (done.drawn < count) {
            look_for_zeroed_sprites({sprites, count});
        }
        report(done, stats);
    });
}

flipbook_status flipbook_pick(const flipbook_renderer* renderer, const flipbook_sprite* sprites, size_t count,
                              flipbook_vec2 point, int64_t now, int32_t sort, int64_t* index) {
    return guarded(__func__, [&] {
        required(index, "index") = index_for_c(object_of(renderer)->pick(
            array_as<Sprite>(sprites, count, "sprites"), point, Time(now), choice(sort, Sort::depth, "sort")));
    });
}

flipbook_status flipbook_pick_with(const flipbook_renderer* renderer, const flipbook_sprite* sprites, size_t count,
                                   flipbook_vec2 point, int64_t now, const flipbook_pick_options* options,
                                   int64_t* index) {
    return guarded(__func__, [&] {
        required(index, "index") = index_for_c(object_of(renderer)->pick(
            array_as<Sprite>(sprites, count, "sprites"), point, Time(now), pick_options_of(options, count)));
    });
}

flipbook_status flipbook_save_screenshot(flipbook_renderer* renderer, const char* png_path) {
    return guarded(__func__, [&] {
        save_png(object_of(renderer)->read(), detail::path_from(required_text(png_path, "png_path")));
    });
}
