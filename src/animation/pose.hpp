#pragma once

#include "animation/track.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {

/// The playback's clip: the one of its name, else the one at its index, else the first.
int clip_of(const SheetData& sheet, const PlaybackState& playback);
Track track_of(const SheetData& sheet, const PlaybackState& playback);
/// The definition of a pose, in exact integers. Every faster way must agree with it.
Pose pose_of(const SheetData& sheet, const PlaybackState& playback, Time now);

} // namespace flipbook::detail
