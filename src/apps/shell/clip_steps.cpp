#include "apps/shell/clip_steps.hpp"

namespace flipbook::app {

std::vector<Step> clip_steps(const Sheet& sheet, int clip, int repeat) {
    const Playback playback = sheet.play(clip, {}, {.repeat = repeat});
    const Time end = sheet.duration(playback);
    std::vector<Step> steps;
    for (const Event& event : sheet.events(playback, {}, end)) {
        if (event.kind == Event::Kind::frame && event.at < end) {
            if (!steps.empty()) {
                steps.back().end = event.at;
            }
            steps.push_back({event.at, end, event.frame_x});
        }
    }
    return steps;
}

} // namespace flipbook::app
