#include "apps/shell/commands.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"
#include "apps/shell/take.hpp"
#include "apps/shell/text.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

Take take_of(const Sheet& sheet, const RenderArguments& arguments) {
    if (arguments.frame || (!arguments.clip && !is_animation(arguments.output))) {
        return {sheet.hold(arguments.frame.value_or(0)), {{Time{}, std::chrono::milliseconds(100)}}};
    }
    const int index = arguments.clip ? sheet.clip_index(*arguments.clip) : 0;
    if (!is_animation(arguments.output)) {
        if (!(arguments.at_ms >= 0 && arguments.at_ms < 1e12)) {
            fail(ErrorCode::invalid_argument, "--at must be 0 to 1e12 ms, not ", arguments.at_ms);
        }
        return {sheet.play(index, {}), {{Time(std::llround(arguments.at_ms * 1000))}}};
    }
    return take_of_clip(sheet, index);
}

} // namespace

void render(const SheetArguments& sheet, const RenderArguments& arguments) {
    const Sheet opened = open_sheet(sheet);
    Outputs outputs(OutputKind::picture, opened.files(), arguments.force);
    outputs.check_place(arguments.output);
    const Take take = take_of(opened, arguments);
    Sprite sprite{.playback = take.playback,
                  .scale = {arguments.flip ? -arguments.scale : arguments.scale, arguments.scale}};
    const Size size = frame_up(opened, take, sprite);

    Headless target({.size = size});
    Renderer renderer(target.loader(), {.occlusion = false});
    const Art art = renderer.load(opened);
    const auto picture = [&](const Step& step) {
        target.clear(arguments.background);
        renderer.draw(art.sprite(sprite), ortho(size), step.start, {.filter = arguments.filter});
        return target.read();
    };
    if (is_animation(arguments.output)) {
        const auto writer = animation_writer(arguments.output, {size, take.plays, arguments.background.a == 255});
        Progress progress;
        for (std::size_t i = 0; i < take.steps.size(); ++i) {
            writer->add(picture(take.steps[i]), take.steps[i].end);
            progress.report("encoding frames", i + 1, take.steps.size());
        }
        outputs.add(arguments.output, writer->finish());
    } else {
        outputs.add(arguments.output, encode_png(picture(take.steps[0])));
    }
    outputs.commit();
}

} // namespace flipbook::app
