#include "c/draw_options.hpp"

namespace flipbook::c {

DrawOptionsOf::DrawOptionsOf(const flipbook_draw_options* options, std::optional<std::size_t> sprite_count) {
    const flipbook_draw_options given = options_or_defaults(options, offsetof(flipbook_draw_options, y_axis));
    options_ = {.filter = choice(given.filter, Filter::smooth, "filter"),
                .sort = choice(given.sort, Sort::depth, "sort"),
                .snap = given.snap != 0,
                .shader = std::bit_cast<ShaderId>(given.shader),
                .parameters = array_of(given.parameters, given.parameter_count, "parameters"),
                .restore_state = given.skip_restoring == 0,
                .facing = choice(given.facing, Facing::upright, "facing"),
                .depth = choice(given.depth, Depth::order, "depth"),
                .textures = array_of(given.textures, given.texture_count, "textures"),
                .y_axis = y_axis_of(given.y_axis)};
    if (given.z != nullptr) {
        if (!sprite_count) {
            fail(ErrorCode::invalid_argument, "a crowd keeps its own z: give it with flipbook_crowd_set_z_values");
        }
        options_.z = array_of(given.z, *sprite_count, "values of z");
    }
    if (const std::array vertical = std::to_array(given.vertical); vertical != std::array<float, 3>{}) {
        options_.vertical = vertical;
    }
    if (given.cutout != 0) {
        options_.cutout = given.cutout;
    }
    if (choice(given.srgb, FLIPBOOK_SRGB_ON, "srgb") != FLIPBOOK_SRGB_AS_REPORTED) {
        options_.srgb = given.srgb == FLIPBOOK_SRGB_ON;
    }
    if (const flipbook_draw_target* target = given.target) {
        options_.target = {viewport_of(target->width, target->height), target->multisampled != 0, target->srgb != 0};
    }
    if (const flipbook_lighting* lighting = given.lighting) {
        for (const flipbook_light& one : array_of(lighting->lights, lighting->light_count, "lights")) {
            const flipbook_light& light = made(&one, "light");
            lights_.push_back({light.position, light.radius, color_of(light.color), light.intensity, light.direction,
                               light.spread, light.softness});
        }
        options_.lighting = Lighting{color_of(lighting->ambient), lights_};
        keep_to_layers(*options_.lighting, lighting->layers);
    }
}

PickOptions pick_options_of(const flipbook_pick_options* options, std::optional<std::size_t> sprite_count) {
    const flipbook_pick_options given = options_or_defaults(options);
    const DrawOptionsOf holder(given.drawn_with, sprite_count);
    const DrawOptions& drawn = *holder;
    PickOptions chosen{.sort = drawn.sort,
                       .z = drawn.z,
                       .facing = drawn.facing,
                       .vertical = drawn.vertical,
                       .depth = drawn.depth,
                       .cutout = drawn.cutout,
                       .y_axis = drawn.y_axis};
    keep_to_layers(chosen, given.layers);
    if (given.view != nullptr) {
        chosen.view = view_of(given.view);
        chosen.viewport = viewport_of(given.width, given.height);
    }
    return chosen;
}

void report(const DrawStats& done, flipbook_draw_stats* stats) {
    if (stats != nullptr) {
        *stats = {done.drawn, done.skipped, static_cast<std::uint64_t>(done.draw_calls), done.upload_bytes};
    }
}

} // namespace flipbook::c

flipbook_light flipbook_make_light(flipbook_vec2 position, float radius) {
    const flipbook::Light own;
    return {{flipbook::c::made_mark},
            position,
            radius,
            std::bit_cast<flipbook_color>(own.color),
            own.intensity,
            own.direction,
            own.spread,
            own.softness};
}
