#include "c/draw_options.hpp"

using namespace flipbook;
using namespace flipbook::c;

flipbook_status flipbook_list_create(flipbook_list** list) {
    return guarded(__func__, [&] { create(list, [] { return ListHolder(); }); });
}

flipbook_status flipbook_list_destroy(flipbook_list* list) {
    return destroy(__func__, list);
}

flipbook_status flipbook_list_set_y_axis(flipbook_list* list, int32_t y_axis) {
    return guarded(__func__, [&] {
        const auto own = object_of(list);
        SpriteList fresh(y_axis_of(y_axis));
        own->open_groups.clear();
        own->list = std::move(fresh);
    });
}

flipbook_status flipbook_list_size(const flipbook_list* list, size_t* size) {
    return guarded(__func__, [&] { required(size, "size") = list_of(list)->size(); });
}

flipbook_status flipbook_list_clear(flipbook_list* list) {
    return guarded(__func__, [&] {
        const auto own = object_of(list);
        own->open_groups.clear();
        own->list.clear();
    });
}

flipbook_status flipbook_list_add(flipbook_list* list, const flipbook_sprite* sprites, size_t count) {
    return guarded(__func__, [&] {
        const auto own = list_of(list);
        for (const flipbook_sprite& sprite : array_of(sprites, count, "sprites")) {
            sprite_of(&sprite);
        }
        own->add_all(array_as<Sprite>(sprites, count, "sprites"));
    });
}

flipbook_status flipbook_list_add_with_extras(flipbook_list* list, const flipbook_sprite* sprite,
                                              const flipbook_extras* extras) {
    return guarded(__func__, [&] { list_of(list)->add(sprite_of(sprite), extras_of(extras)); });
}

flipbook_status flipbook_list_add_list(flipbook_list* list, const flipbook_list* other) {
    return guarded(__func__, [&] { list_of(list)->add_all(*list_of(other)); });
}

flipbook_status flipbook_warm_up_list(flipbook_renderer* renderer, const flipbook_list* list,
                                      const flipbook_draw_options* options) {
    return guarded(__func__, [&] {
        const auto own = list_of(list);
        object_of(renderer)->warm_up(*own, *DrawOptionsOf(options, own->size()));
    });
}

flipbook_status flipbook_pick_in_list(const flipbook_renderer* renderer, const flipbook_list* list, flipbook_vec2 point,
                                      int64_t now, const flipbook_pick_options* options, int64_t* index) {
    return guarded(__func__, [&] {
        const auto own = list_of(list);
        required(index, "index") =
            index_for_c(object_of(renderer)->pick(*own, point, Time(now), pick_options_of(options, own->size())));
    });
}

flipbook_status flipbook_draw_list(flipbook_renderer* renderer, const flipbook_list* list, const flipbook_mat4* view,
                                   int64_t now, const flipbook_draw_options* options, flipbook_draw_stats* stats) {
    return guarded(__func__, [&] {
        const auto own = list_of(list);
        report(object_of(renderer)->draw(*own, view_of(view), Time(now), *DrawOptionsOf(options, own->size())), stats);
    });
}

flipbook_status flipbook_panel_create(const flipbook_sheet* sheet, const flipbook_panel_options* options,
                                      flipbook_panel** panel) {
    return guarded(__func__, [&] {
        const flipbook_panel_options given = options_or_defaults(options);
        const Borders borders{given.left, given.top, given.right, given.bottom};
        create(panel, [&] {
            return NineSlice(*sheet_of(sheet),
                             {given.frame, text_or_empty(given.box),
                              borders != Borders{} ? std::optional(borders) : std::nullopt, given.tiled != 0});
        });
    });
}

flipbook_status flipbook_panel_destroy(flipbook_panel* panel) {
    return destroy(__func__, panel);
}

flipbook_status flipbook_upload_panel(flipbook_renderer* renderer, const flipbook_panel* panel, flipbook_art* art) {
    return guarded(__func__, [&] {
        flipbook_art& result = required(art, "art");
        result = std::bit_cast<flipbook_art>(object_of(renderer)->upload(object_of(panel)->sheet()));
    });
}

flipbook_status flipbook_list_add_panel(flipbook_list* list, const flipbook_panel* panel, const flipbook_sprite* like,
                                        flipbook_vec2 size) {
    return guarded(__func__, [&] { object_of(panel)->add(*list_of(list), sprite_of(like), size); });
}

flipbook_doll_part flipbook_make_doll_part(const flipbook_sheet* sheet) {
    auto part = new_made<flipbook_doll_part>();
    part.sheet = sheet;
    part.tint = {255, 255, 255, 255};
    part.playback = std::bit_cast<flipbook_playback>(Playback{});
    return part;
}

flipbook_status flipbook_list_add_doll(flipbook_list* list, const flipbook_sprite* body, const flipbook_sheet* sheet,
                                       const flipbook_doll_part* parts, size_t count, int64_t now,
                                       const flipbook_extras* extras) {
    return guarded(__func__, [&] {
        std::vector<DollPart> worn;
        for (const flipbook_doll_part& one : array_of(parts, count, "parts")) {
            const flipbook_doll_part& part = made(&one, "doll_part");
            const auto holder = object_of(part.sheet);
            if (!std::holds_alternative<Art>(*holder)) {
                fail(ErrorCode::invalid_argument, "a part's sheet must come from flipbook_load");
            }
            worn.push_back({std::get<Art>(*holder), text_or_empty(part.attachment), part.behind != 0,
                            color_of(part.tint), std::bit_cast<PaletteId>(part.palette), playback_of(&part.playback)});
        }
        add_doll(*list_of(list), sprite_of(body), *sheet_of(sheet), worn, Time(now), extras_of(extras));
    });
}
