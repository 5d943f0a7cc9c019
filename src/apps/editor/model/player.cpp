#include "apps/editor/model/player.hpp"

#include <algorithm>

namespace flipbook::app {

Playback Player::playback() const {
    return sheet_.play(clip_, {}, always_loop ? PlayOptions{.repeat = 0} : PlayOptions{});
}

void Player::adopt(const Sheet& sheet) {
    const int frame_x = pose().frame_x;
    const std::vector<Clip>& clips = sheet.clips();
    const auto has_its_name = [&](const Clip& clip) { return clip.name == sheet_.clips()[clip_].name; };
    const auto same_place = clips.begin() + std::min<std::ptrdiff_t>(clip_, std::ssize(clips) - 1);
    const auto namesake =
        has_its_name(*same_place) ? same_place : std::find_if(clips.begin(), clips.end(), has_its_name);
    clip_ = static_cast<int>((namesake != clips.end() ? namesake : same_place) - clips.begin());
    sheet_ = sheet;
    if (pose().frame_x != frame_x) {
        const bool was_paused = paused_;
        scrub(std::min(frame_x, static_cast<int>(clips[clip_].frames.size()) - 1));
        paused_ = was_paused;
    }
}

void Player::select(int clip) {
    const int count = static_cast<int>(sheet_.clips().size());
    clip_ = (clip + count) % count;
    position_ = {};
}

void Player::advance(Time elapsed) {
    if (!paused()) {
        position_ += std::chrono::round<Time>(elapsed * static_cast<double>(speed));
    }
}

void Player::toggle_pause() {
    paused_ = !paused();
    position_ = pose().finished ? Time{} : position_;
}

void Player::step(bool forward) {
    const Playback looping = sheet_.play(clip_, {}, {.repeat = 0});
    const Time cycle = sheet_.duration(looping);
    const Time end = sheet_.duration(playback());
    const bool ends = !always_loop && sheet_.clips()[clip_].repeat > 0;
    const Time here = ends ? std::min(position_, end - Time(1)) : position_;
    std::vector<Time> starts;
    for (const Event& event : sheet_.events(looping, std::max(here - 2 * cycle, Time{}), here + cycle + Time(2))) {
        if (event.kind == Event::Kind::frame) {
            starts.push_back(event.at);
        }
    }
    const auto next = std::upper_bound(starts.begin(), starts.end(), here);
    if (forward) {
        position_ = next == starts.end() || (ends && *next >= end) ? Time{} : *next;
    } else {
        position_ = next - starts.begin() >= 2 ? *(next - 2) : end - Time(1);
    }
    paused_ = true;
}

void Player::scrub(int frame_x) {
    const std::vector<Step> steps = clip_steps(sheet_, clip_, 0);
    const auto found =
        std::find_if(steps.begin(), steps.end(), [&](const Step& step) { return step.frame_x == frame_x; });
    position_ = found != steps.end() ? found->start : Time{};
    paused_ = true;
}

} // namespace flipbook::app
