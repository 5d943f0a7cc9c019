#include "batch/pose.hpp"

namespace flipbook::detail {

const Cel* cel_at(const Resident& resident, const PlaybackState& playback, Time now) {
    const Pose pose = pose_of(Access::data(resident.sheet), playback, now);
    return (playback.flags & PlaybackState::held) != 0 ? &resident.cels[pose.frame]
                                                       : resident.clips[pose.frame_y].cels[pose.frame_x];
}

void pose(const Job& job, Block& block) {
    for (std::size_t i = 0; i < block.count; ++i) {
        const Sprite& sprite = *block.sprites[i];
        block.cels[i] = cel_at(job.catalog->resident(sprite.sheet), Access::state(sprite.playback), job.now);
    }
}

} // namespace flipbook::detail
