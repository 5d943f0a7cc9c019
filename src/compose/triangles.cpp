#include "base/message.hpp"
#include "compose/figure_run.hpp"

#include <flipbook/triangles.hpp>

namespace flipbook {

using namespace detail;

void add_triangles(SpriteList& list, const Sprite& like, std::span<const Vertex> vertices, Indices indices,
                   const TriangleOptions& options) {
    const auto parts = Access::parts_of_indices(indices);
    const auto read = std::get<2>(parts);
    const std::size_t count = read != nullptr ? std::get<1>(parts) : vertices.size();
    const auto index_at = [&](std::size_t place) {
        return read != nullptr ? read(std::get<0>(parts), place) : static_cast<std::int64_t>(place);
    };
    if (count % 3 != 0) {
        fail(ErrorCode::invalid_argument, "a triangle takes three ", read != nullptr ? "indices" : "vertices",
             ", and there are ", count);
    }
    for (std::size_t place = 0; place < count; ++place) {
        if (const std::int64_t index = index_at(place); index < 0 || index >= std::ssize(vertices)) {
            fail(ErrorCode::invalid_argument, "the index in place ", place, " is ", index, ", and there are ",
                 vertices.size(), " vertices");
        }
    }
    FigureRun run(list, like.sheet == SheetId{} ? in_plain_color(like) : like, options.extras);
    TriangleFigure triangle{
        .header = FigureHeader::of(options.repeats ? FigureKind::repeating_triangle : FigureKind::triangle)};
    for (std::size_t first = 0; first < count; first += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vertex& vertex = vertices[static_cast<std::size_t>(index_at(first + corner))];
            triangle.points[corner] = vertex.position;
            triangle.uvs[corner] = vertex.uv;
            triangle.colors[corner] = vertex.color;
        }
        run.add(triangle, triangle.points,
                std::all_of(triangle.uvs.begin(), triangle.uvs.end(), [](Vec2 uv) { return is_finite(uv); }));
    }
}

} // namespace flipbook
