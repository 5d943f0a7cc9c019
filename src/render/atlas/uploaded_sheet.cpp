#include "render/atlas/uploaded_sheet.hpp"

#include "animation/pose.hpp"
#include "render/atlas/mipmaps.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

FrameEntry::Pair pair_of(int x, int y) {
    return {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
}

float farthest_end(float pivot, int length) {
    return std::max(pivot, static_cast<float>(length) - pivot);
}

} // namespace

UploadedSheet::UploadedSheet(const Sheet& source, bool trim)
    : sheet(source), mip_levels(mip_levels_of(Access::data(source).pictures, trim)) {
    const std::vector<Frame>& frames = sheet.frames();
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
        pivoted_frames.push_back({frame, frames[frame].pivot});
    }
    for (const Clip& clip : sheet.clips()) {
        clip_starts.push_back(static_cast<std::uint32_t>(pivoted_frames.size()));
        for (std::size_t i = 0; clip.pivot && i < clip.frames.size(); ++i) {
            pivoted_frames.push_back({clip.frames[i], *clip.pivot});
        }
    }
    const auto radius_about = [&](Vec2 pivot, int frame) {
        const Size size = frames[frame].size;
        return std::hypot(farthest_end(pivot.x, size.width), farthest_end(pivot.y, size.height));
    };
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
        radii.push_back(radius_about(frames[frame].pivot, frame));
    }
    for (const Clip& clip : sheet.clips()) {
        float& own = radii.emplace_back(0.0F);
        for (const int frame : clip.frames) {
            own = std::max(own, clip.pivot ? radius_about(*clip.pivot, frame) : radii[frame]);
        }
    }
    radius = *std::max_element(radii.begin(), radii.end());
    std::replace_if(
        radii.begin(), radii.end(), [&](float own) { return own > radius / 2; }, radius);
}

float UploadedSheet::radius_of(const PlaybackState& playback) const {
    const SheetData& data = Access::data(sheet);
    const std::optional<int> clip = clip_of(data, playback);
    if (!clip) {
        return radius;
    }
    return radii[(playback.flags & PlaybackState::held) != 0 ? pose_of(data, playback, {}).frame
                                                             : std::ssize(data.frames) + *clip];
}

std::uint32_t UploadedSheet::entry_in_clip(int clip, int frame_x) const {
    const Clip& chosen = sheet.clips()[clip];
    return frame_rows.first + (chosen.pivot ? clip_starts[clip] + frame_x : chosen.frames[frame_x]);
}

std::uint32_t UploadedSheet::entry_at(const PlaybackState& playback, Time now) const {
    const Pose pose = pose_of(Access::data(sheet), playback, now);
    if (pose.missing) {
        return 0;
    }
    return (playback.flags & PlaybackState::held) != 0 ? entry_of_frame(pose.frame)
                                                       : entry_in_clip(pose.frame_y, pose.frame_x);
}

void UploadedSheet::write_entries(std::span<FrameEntry> rows) const {
    const std::size_t filter_code = filter() ? static_cast<std::size_t>(*filter()) + 1 : 0;
    const std::vector<Field>& fields = Access::data(sheet).fields;
    FrameEntry* row = rows.data();
    for (const AtlasTiles& level : mip_levels) {
        for (const auto& [frame, pivot] : pivoted_frames) {
            const Picture& picture = level.pictures()[frame];
            const auto field = static_cast<std::size_t>(fields.empty() ? Field::none : fields[frame]);
            *row = {.pivot = pivot,
                    .frame_size = pair_of(picture.size.width, picture.size.height),
                    .mip_levels = static_cast<std::uint8_t>(mip_levels.size()),
                    .flags = static_cast<std::uint8_t>(filter_code + field),
                    .level_stride = static_cast<std::uint32_t>(pivoted_frames.size())};
            if (const Tile* tile = level.tile_of(frame)) {
                row->trim_corner = pair_of(picture.stored.x, picture.stored.y);
                row->trim_size = pair_of(picture.stored.width, picture.stored.height);
                row->flags |= tile->is_transposed() ? FrameEntry::transposed : std::uint8_t{0};
                row->atlas_corner = row->is_transposed() ? pair_of(tile->y, tile->x) : pair_of(tile->x, tile->y);
                row->page = static_cast<std::uint16_t>(tile->page);
            }
            ++row;
        }
    }
}

} // namespace flipbook::detail
