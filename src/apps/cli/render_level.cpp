#include "apps/shell/commands.hpp"
#include "apps/shell/open_level.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"
#include "base/affine.hpp"

#include <flipbook/window.hpp>

namespace flipbook::app {
namespace {

/// As Tiled exports it: with room for the offset of every layer. LDtk cuts its layers off at the level's edge.
detail::Extent pictured_part(const Level& level) {
    detail::Extent margins{{}, {}};
    for (const LevelLayer& layer : level.project_levels().empty() ? level.layers() : std::span<const LevelLayer>()) {
        if (layer.kind != LevelLayer::Kind::group) {
            margins.include({std::floor(layer.offset.x), std::floor(layer.offset.y)});
            margins.include({std::ceil(layer.offset.x), std::ceil(layer.offset.y)});
        }
    }
    const FloatRect bounds = level.bounds();
    const detail::Point corner{bounds.x, bounds.y};
    return {corner + margins.low, corner + detail::Point{bounds.width, bounds.height} + margins.high};
}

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

void render_level(const SheetArguments& level, const RenderArguments& arguments) {
    if (is_animation(arguments.output) || arguments.frame || arguments.clip || arguments.flip) {
        fail(ErrorCode::invalid_argument, level.paths[0],
             ": a level is drawn to a PNG, with no --frame, --clip or --flip");
    }
    const Level opened = open_level(level);
    Outputs outputs(OutputKind::picture, opened.sheet().files(), arguments.force);
    outputs.check_place(arguments.output);
    const detail::Extent part = pictured_part(opened);
    Image picture(picture_size(level.paths[0], (part.high - part.low) * arguments.scale));

    // In pieces, since a level may be larger than any framebuffer.
    constexpr int longest_side = 2048;
    const Size piece{std::min(picture.size.width, longest_side), std::min(picture.size.height, longest_side)};
    const detail::Point piece_in_world = detail::Point(piece.width, piece.height) * (1.0 / arguments.scale);
    Headless target({.size = piece});
    Renderer renderer(target.loader(), {.occlusion = false});
    // A draw would only warn of art that is too large for the device.
    renderer.release(renderer.upload(opened.sheet()));
    SpriteList list;
    for (int top = 0; top < picture.size.height; top += piece.height) {
        for (int left = 0; left < picture.size.width; left += piece.width) {
            const detail::Point corner = part.low + detail::Point(left, top) * (1.0 / arguments.scale);
            list.clear();
            opened.add_area(list, {corner.rounded(), piece_in_world.rounded()});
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
    outputs.add(arguments.output, encode_png(picture));
    outputs.commit();
}

} // namespace flipbook::app
