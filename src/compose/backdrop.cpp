#include "base/message.hpp"
#include "compose/lattice.hpp"
#include "compose/pieces.hpp"

#include <flipbook/tiles.hpp>

namespace flipbook {

using namespace detail;

void add_backdrop(SpriteList& list, const Sprite& like, const Sheet& sheet, const Camera& camera, Time now,
                  const BackdropOptions& options) {
    constexpr double most_copies = 1 << 22;
    const Pose pose = sheet.pose(like.playback, now);
    const Size size = sheet.frames()[pose.frame].size;
    const Pieces pieces(list, like);
    const Affine to_world = detail::Access::nodes(list).open_to_world();
    Sprite first = pieces.like;
    const Vec2 to_pivot = Placer({.scale = first.scale, .rotation = first.rotation})(pose.pivot);
    first.position +=
        to_world.inverse().step(product(camera.bounded_center(), Vec2{1, 1} - options.parallax)).rounded() - to_pivot;
    const Lattice lattice(first, size);
    const std::array seen = lattice.seen_by(camera, to_world);
    const CellRange across = options.repeat_x ? seen[0] : CellRange{0, 1};
    const CellRange down = options.repeat_y ? seen[1] : CellRange{0, 1};
    const double count = (across.end - across.first) * (down.end - down.first);
    if (count > most_copies) {
        fail(ErrorCode::over_limit, "a backdrop would take ", count, " sprites, and the limit is ", most_copies);
    }
    const auto columns = static_cast<int>(count > 0 ? across.end - across.first : 0);
    const std::span<Sprite> copies = detail::Access::add_copies(list, pieces.like, static_cast<std::size_t>(count));
    const std::span<SpriteExtras> extras =
        lattice.is_rotated() ? detail::Access::last_extras(list, copies.size()) : std::span<SpriteExtras>();
    for (int index = 0; index < std::ssize(copies); ++index) {
        const int row = index / columns;
        const double x = across.first + index % columns;
        const double y = down.first + row;
        copies[index].position = lattice.corner(x, y) + to_pivot;
        if (lattice.needs_fitting()) {
            lattice.fit(copies[index], x, y, x + 1, y + 1,
                        {double{pose.pivot.x} / size.width, double{pose.pivot.y} / size.height});
        }
        if (!extras.empty()) {
            extras[index].joints = lattice.joints(x, y, x + 1, y + 1);
        }
    }
}

} // namespace flipbook
