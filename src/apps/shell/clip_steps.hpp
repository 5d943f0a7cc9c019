#pragma once

#include <flipbook/sheet.hpp>

namespace flipbook::app {

/// One showing of a frame.
struct Step {
    Time start{};
    Time end{};
    int frame_x = 0;
};

/// The steps of all passes, or of one cycle if `repeat` is 0.
std::vector<Step> clip_steps(const Sheet& sheet, int clip, int repeat);

} // namespace flipbook::app
