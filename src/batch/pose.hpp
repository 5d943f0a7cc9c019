#pragma once

#include "batch/job.hpp"

namespace flipbook::detail {

const Cel* cel_at(const Resident& resident, const PlaybackState& playback, Time now);

/// Fills in the block's cels.
void pose(const Job& job, Block& block);

} // namespace flipbook::detail
