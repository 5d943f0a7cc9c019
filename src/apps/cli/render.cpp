#include "apps/shell/clip_steps.hpp"
#include "apps/shell/commands.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/output/png.hpp"
#include "apps/shell/text.hpp"

#include <flipbook/flipbook.hpp>
#include <flipbook/window.hpp>

#include <algorithm>
#include <cmath>

namespace flipbook::app {
namespace {

/// What to draw: a playback, at the start of each step.
struct Take {
    Playback playback{};
    std::vector<Step> steps{};
    int plays = 1;
};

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
    const Clip& clip = sheet.clips()[index];
    // The passes of a ping-pong differ, so the file cannot simply repeat one.
    const bool bounces = is_pingpong(clip.direction);
    const bool unrolled = bounces && clip.repeat > 0;
    if (unrolled && std::ssize(clip.frames) * clip.repeat > Limits{}.frames) {
        fail(ErrorCode::over_limit, "clip \"", clip.name, "\" shows more than ", Limits{}.frames, " frames");
    }
    return {sheet.play(index, {}), clip_steps(sheet, index, unrolled ? clip.repeat : 0), unrolled ? 1 : clip.repeat};
}

/// Moves the sprite so that its frames, with their pivots together, just fill a picture of the returned size.
Size frame_up(const Sheet& sheet, const Take& take, Sprite& sprite) {
    Vec2 low{HUGE_VALF, HUGE_VALF};
    Vec2 high = low * -1;
    for (const Step& step : take.steps) {
        for (const Vec2 corner : world_frame(sheet, sprite, step.start).corners) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    }
    sprite.position = low * -1;
    const auto pixels = [](float length) {
        return static_cast<int>(std::lround(std::fmax(std::fmin(length, 1e9F), 1.0F)));
    };
    return {pixels(high.x - low.x), pixels(high.y - low.y)};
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
