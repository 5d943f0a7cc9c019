#pragma once

#include "apps/shell/clip_steps.hpp"

#include <flipbook/sprite.hpp>

namespace flipbook::app {

/// What to draw: a playback, at the start of each step.
struct Take {
    Playback playback{};
    std::vector<Step> steps{};
    int plays = 1;
};

/// A clip as an animated file holds it.
Take take_of_clip(const Sheet& sheet, int index);
/// Moves the sprite so that its frames, with their pivots together, just fill a picture of the returned size.
Size frame_up(const Sheet& sheet, const Take& take, Sprite& sprite);

} // namespace flipbook::app
