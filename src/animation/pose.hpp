#pragma once

#include "animation/track.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {

/// The index of the clip that has the playback's name; nothing if the sheet has none. For a held frame it is 0,
/// if the sheet has that frame.
std::optional<int> clip_of(const SheetData& sheet, const PlaybackState& playback);
/// What a playback of one of the grid's cells holds in place of a clip's id.
constexpr std::uint16_t columns_in_playback(const Grid& grid) {
    return static_cast<std::uint16_t>(grid.columns <= UINT16_MAX ? grid.columns : 0);
}
/// That of the first clip, if the playback's is missing.
Track track_of(const SheetData& sheet, const PlaybackState& playback);
/// The definition of a pose, in exact integers. Every faster way must agree with it.
Pose pose_of(const SheetData& sheet, const PlaybackState& playback, Time now);

} // namespace flipbook::detail
