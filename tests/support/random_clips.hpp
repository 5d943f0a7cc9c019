#pragma once

#include "support/common.hpp"

namespace flipbook::test {

/// Gives a sheet of twelve frames five clips, each timed in another way.
Sheet with_random_clips(const Sheet& sheet, Dice& dice);
/// Any way of playing such a sheet. Many are within a microsecond of a change of frame at `now`.
Playback random_playback(const Sheet& sheet, Dice& dice, Time now);

} // namespace flipbook::test
