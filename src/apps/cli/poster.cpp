#include "apps/cli/poster.hpp"

#include <flipbook/window.hpp>

namespace flipbook::app {
namespace {

Size picture_size(const Path& file, detail::Point pixels) {
    constexpr double most_pixels = 1 << 28;
    const detail::Point whole{std::max(std::round(pixels.x), 1.0), std::max(std::round(pixels.y), 1.0)};
    if (whole.x * whole.y > most_pixels) {
        fail(ErrorCode::over_limit, file, ": its picture would be ", whole.x, "x", whole.y, ", and the limit is ",
             most_pixels, " pixels; give a smaller --scale");
    }
    return {static_cast<int>(whole.x), static_cast<int>(whole.y)};
}

} // namespace

Image draw_poster(const Path& file, const RenderArguments& arguments,
                  const std::function<detail::Extent(Renderer&)>& prepare,
                  const std::function<void(SpriteList&, FloatRect)>& fill) {
    constexpr Size piece{1024, 1024};
    Headless target({.size = piece});
    Renderer renderer(target.loader(), {.occlusion = false});
    const detail::Extent part = prepare(renderer);
    Image picture(picture_size(file, (part.high - part.low) * arguments.scale));
    const detail::Point piece_in_world = detail::Point(piece.width, piece.height) * (1.0 / arguments.scale);
    SpriteList list;
    for (int top = 0; top < picture.size.height; top += piece.height) {
        for (int left = 0; left < picture.size.width; left += piece.width) {
            const detail::Point corner = part.low + detail::Point(left, top) * (1.0 / arguments.scale);
            list.clear();
            fill(list, {corner.rounded(), piece_in_world.rounded()});
            target.clear(arguments.background);
            const Camera camera{piece, (corner + piece_in_world * 0.5).rounded(), arguments.scale};
            renderer.draw(list, camera, {}, {.filter = arguments.filter});
            const Image drawn = target.read();
            for (int y = 0; y < std::min(piece.height, picture.size.height - top); ++y) {
                std::copy_n(&drawn.at(0, y), std::min(piece.width, picture.size.width - left),
                            &picture.at(left, top + y));
            }
        }
    }
    return picture;
}

} // namespace flipbook::app
