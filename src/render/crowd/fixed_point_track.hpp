#pragma once

#include "render/atlas/uploaded_sheet.hpp"
#include "render/crowd/records.hpp"

namespace flipbook::detail {

struct FixedPointTrack {
    /// Its `first_step` is left 0.
    TrackEntry entry{};
    std::vector<StepEntry> steps{1};
};

/// The playback's origin and speed play no part. With no sheet, the track shows the empty frame.
FixedPointTrack fixed_point_track(const UploadedSheet* sheet, const PlaybackState& playback);

} // namespace flipbook::detail
