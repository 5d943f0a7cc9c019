#pragma once

#include "render/atlas/uploaded_sheet.hpp"

namespace flipbook::detail {

/// What the pose kernel needs of a clip. A beat is the longest time that divides all of the clip's frame
/// durations, so the frame at any moment is one look-up in a table that has a row for each beat.
struct alignas(32) ClipEntry {
    /// NaN if the clip has too many beats for a table.
    double beats_per_nano = 0;
    /// The high half of a double: half the least gap, in beats, between a whole nanosecond and a beat's start
    /// that it is not on. Adding it keeps rounding from moving a time that is exactly on a beat.
    std::uint32_t rounding_bias = 0;
    std::uint16_t clip_id_low = 0;
    std::uint16_t repeat = 0;
    /// In the beat table. The `frame_count + 1` rows before it give the beat at which each frame starts.
    std::uint32_t first_beat = 0;
    std::uint32_t beat_count = 1;
    std::uint16_t first_frame_beats = 1;
    std::uint16_t last_frame_beats = 1;
    std::uint16_t frame_count = 1;
    std::uint8_t clip_id_high = 0;
    std::uint8_t direction = 0;
};

static_assert(sizeof(ClipEntry) == 32);

struct ClipTables {
    /// One for each clip. One more, for held frames, has a beat for each frame of the sheet.
    std::vector<ClipEntry> clips;
    /// For each beat, a row of the frame table. `first_beat` counts from the start of this.
    std::vector<std::uint32_t> beats;
};

/// The sheet must have its `frame_rows`.
ClipTables clip_tables_of(const UploadedSheet& uploaded);
/// For lanes that hold no sprite: one clip, whose one beat shows row 0.
ClipTables placeholder_clip_tables();

} // namespace flipbook::detail
