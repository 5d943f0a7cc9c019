#pragma once

#include "core/picture.hpp"
#include "core/timeline.hpp"

#include <flipbook/error.hpp>
#include <flipbook/sheet.hpp>

#include <utility>

namespace flipbook::detail {

struct SheetData {
    /// What messages call the sheet.
    std::string source;
    std::vector<Frame> frames;
    std::vector<Picture> pictures;
    std::vector<Clip> clips;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files;
    Grid grid;
    /// Whether a description, not an atlas, gave the frames.
    bool described = false;
    /// For clips that give no durations.
    FrameTime frame_time;

    // Filled in by `validated`.
    std::vector<Timeline> timelines;
    std::vector<std::pair<std::uint16_t, int>> clips_by_tag;

    /// Trims the picture, and sets the pivot to its centre.
    Frame& add_frame(std::string name, Picture picture);

    /// The playback's clip: the one of its name, else the one at its index, else the first.
    [[nodiscard]] int clip_of(const PlaybackState& playback) const;
    [[nodiscard]] Track track_of(const PlaybackState& playback) const;
    [[nodiscard]] Pose pose(const PlaybackState& playback, Time now) const;
};

inline Vec2 pivot_at(Vec2 anchor, Size size) {
    return {anchor.x * static_cast<float>(size.width), anchor.y * static_cast<float>(size.height)};
}

/// The most clips in a sheet, frames in a clip and passes of a clip that a playback can count.
constexpr int playback_limit = 65'534;

/// The one way to make a `Sheet`. A fault throws with `blame` as its code.
Sheet validated(SheetData data, ErrorCode blame);

} // namespace flipbook::detail
