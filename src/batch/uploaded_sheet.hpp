#pragma once

#include "atlas/tile_set.hpp"
#include "batch/instance.hpp"
#include "batch/range_table.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {

/// A sheet as a renderer holds it: its tiles, and its rows of the shared tables.
struct UploadedSheet {
    /// A frame as some clip shows it.
    struct PivotedFrame {
        int frame = 0;
        Vec2 pivot{};
    };

    UploadedSheet(const Sheet& source, bool trim);

    /// The rows of the frame table, at level 0, for a held frame and for a place in a clip.
    [[nodiscard]] std::uint32_t entry_of_frame(int frame) const { return frame_rows.first + frame; }
    [[nodiscard]] std::uint32_t entry_in_clip(int clip, int frame_x) const;
    /// The same, from `Sheet::pose`. It is 0, the placeholder, if the clip is missing.
    [[nodiscard]] std::uint32_t entry_at(const PlaybackState& playback, Time now) const;

    [[nodiscard]] std::size_t entry_count() const { return pivoted_frames.size() * mip_levels.size(); }
    /// The tiles must have their places in the atlas.
    void write_entries(std::span<FrameEntry> rows) const;

    Sheet sheet;
    std::vector<TileSet> mip_levels;
    /// Each frame with its own pivot, and then the frames of each clip that sets another.
    std::vector<PivotedFrame> pivoted_frames;
    /// Where such a clip begins in `pivoted_frames`.
    std::vector<std::uint32_t> clip_starts;
    /// No corner of any frame lies farther from its pivot.
    float radius = 0;

    /// The store's revision when this arrived, which tells it from other art under the same id.
    std::uint64_t revision = 0;
    TableRange frame_rows;
    TableRange clip_rows;
    TableRange beat_rows;
};

} // namespace flipbook::detail
