#pragma once

#include "animation/track.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {

/// The index of the clip that has the playback's name; nothing if the sheet has none.
std::optional<int> clip_of(const SheetData& sheet, const PlaybackState& playback);
/// That of the first clip, if the playback's is missing.
Track track_of(const SheetData& sheet, const PlaybackState& playback);
/// The definition of a pose, in exact integers. Every faster way must agree with it.
Pose pose_of(const SheetData& sheet, const PlaybackState& playback, Time now);

} // namespace flipbook::detail
