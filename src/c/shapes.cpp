#include "c/values.hpp"

using namespace flipbook;
using namespace flipbook::c;

flipbook_status flipbook_list_add_rectangle(flipbook_list* list, const flipbook_sprite* like, flipbook_vec2 size,
                                            flipbook_vec2 anchor) {
    return guarded(__func__, [&] { add_rectangle(*list_of(list), sprite_of(like), size, anchor); });
}

flipbook_status flipbook_list_add_outline(flipbook_list* list, const flipbook_sprite* like, flipbook_vec2 size,
                                          float thickness, flipbook_vec2 anchor) {
    return guarded(__func__, [&] { add_outline(*list_of(list), sprite_of(like), size, thickness, anchor); });
}

flipbook_status flipbook_list_add_line(flipbook_list* list, const flipbook_sprite* like, flipbook_vec2 to,
                                       float thickness) {
    return guarded(__func__, [&] { add_line(*list_of(list), sprite_of(like), to, thickness); });
}

flipbook_status flipbook_list_add_rounded_rectangle(flipbook_list* list, const flipbook_sprite* like,
                                                    flipbook_vec2 size, float corner_radius, flipbook_vec2 anchor) {
    return guarded(__func__,
                   [&] { add_rounded_rectangle(*list_of(list), sprite_of(like), size, corner_radius, anchor); });
}

flipbook_status flipbook_list_add_rounded_outline(flipbook_list* list, const flipbook_sprite* like, flipbook_vec2 size,
                                                  float corner_radius, float thickness, flipbook_vec2 anchor) {
    return guarded(__func__, [&] {
        add_rounded_outline(*list_of(list), sprite_of(like), size, corner_radius, thickness, anchor);
    });
}

flipbook_status flipbook_list_add_circle(flipbook_list* list, const flipbook_sprite* like, float radius) {
    return guarded(__func__, [&] { add_circle(*list_of(list), sprite_of(like), radius); });
}

flipbook_status flipbook_list_add_ring(flipbook_list* list, const flipbook_sprite* like, float radius,
                                       float thickness) {
    return guarded(__func__, [&] { add_ring(*list_of(list), sprite_of(like), radius, thickness); });
}

flipbook_status flipbook_list_add_arc(flipbook_list* list, const flipbook_sprite* like, float radius, float thickness,
                                      float from, float to) {
    return guarded(__func__, [&] { add_arc(*list_of(list), sprite_of(like), radius, thickness, from, to); });
}

flipbook_status flipbook_list_add_polygon(flipbook_list* list, const flipbook_sprite* like, const flipbook_vec2* points,
                                          size_t count) {
    return guarded(__func__,
                   [&] { add_polygon(*list_of(list), sprite_of(like), array_as<Vec2>(points, count, "points")); });
}

flipbook_status flipbook_list_add_polyline(flipbook_list* list, const flipbook_sprite* like,
                                           const flipbook_vec2* points, size_t count, float thickness) {
    return guarded(__func__, [&] {
        add_polyline(*list_of(list), sprite_of(like), array_as<Vec2>(points, count, "points"), thickness);
    });
}

flipbook_status flipbook_list_add_guides(flipbook_list* list, const flipbook_sheet* sheet,
                                         const flipbook_sprite* sprite, int64_t now, float thickness) {
    return guarded(__func__,
                   [&] { add_guides(*list_of(list), *sheet_of(sheet), sprite_of(sprite), Time(now), thickness); });
}

flipbook_status flipbook_list_add_triangles(flipbook_list* list, const flipbook_sprite* like, const flipbook_mesh* mesh,
                                            const flipbook_extras* extras) {
    return guarded(__func__, [&] {
        const flipbook_mesh& given = required(mesh, "mesh");
        std::vector<Vertex> vertices(array_of(given.positions, given.vertex_count, "positions").size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            vertices[i].position = given.positions[i];
            vertices[i].uv = given.uvs != nullptr ? Vec2(given.uvs[i]) : vertices[i].uv;
            vertices[i].color = given.colors != nullptr ? color_of(given.colors[i]) : vertices[i].color;
        }
        const std::span indices = array_of(given.indices, given.index_count, "indices");
        add_triangles(*list_of(list), sprite_of(like), vertices, indices.empty() ? Indices() : Indices(indices),
                      {given.repeats != 0, extras_of(extras)});
    });
}
