#include "apps/shell/take.hpp"

#include "apps/shell/text.hpp"

#include <cmath>

namespace flipbook::app {

Take take_of_clip(const Sheet& sheet, int index) {
    const Clip& clip = sheet.clips()[index];
    // The passes of a ping-pong differ, so the file cannot simply repeat one.
    const bool bounces = is_pingpong(clip.direction);
    const bool unrolled = bounces && clip.repeat > 0;
    if (unrolled && std::ssize(clip.frames) * clip.repeat > Limits{}.frames) {
        fail(ErrorCode::over_limit, "clip \"", clip.name, "\" shows more than ", Limits{}.frames, " frames");
    }
    return {sheet.play(index, {}), clip_steps(sheet, index, unrolled ? clip.repeat : 0), unrolled ? 1 : clip.repeat};
}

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

} // namespace flipbook::app
