#include "apps/cli/poster.hpp"
#include "apps/shell/open_level.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"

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

} // namespace

void render_level(const SheetArguments& level, const RenderArguments& arguments) {
    if (is_animation(arguments.output) || arguments.frame || arguments.clip || arguments.flip) {
        fail(ErrorCode::invalid_argument, level.paths[0],
             ": a level is drawn to a PNG, with no --frame, --clip or --flip");
    }
    const Level opened = open_level(level);
    Outputs outputs(OutputKind::picture, opened.sheet().files(), arguments.force);
    outputs.check_place(arguments.output);
    const auto prepare = [&](Renderer& renderer) {
        // A draw would only warn of art that is too large for the device.
        renderer.release(renderer.upload(opened.sheet()));
        return pictured_part(opened);
    };
    const Image picture = draw_poster(level.paths[0], arguments, prepare,
                                      [&](SpriteList& list, FloatRect seen) { opened.add_area(list, seen); });
    outputs.add(arguments.output, encode_png(picture));
    outputs.commit();
}

} // namespace flipbook::app
