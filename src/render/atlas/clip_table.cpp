#include "render/atlas/clip_table.hpp"

#include "animation/pose.hpp"

#include <bit>
#include <limits>
#include <numeric>

namespace flipbook::detail {
namespace {

/// Whole milliseconds, as editors save them, fit in this for frames of up to four seconds.
constexpr std::int64_t most_beats_a_frame = 4096;
constexpr std::int64_t most_beats_a_sheet = std::int64_t{1} << 22;

/// An entry whose whole table counts as one frame.
ClipEntry add_untimed(ClipTables& tables, std::uint32_t first_row, std::uint32_t rows) {
    tables.beats.insert(tables.beats.end(), {0, rows});
    const ClipEntry entry{.first_beat = static_cast<std::uint32_t>(tables.beats.size()), .beat_count = rows};
    for (std::uint32_t row = 0; row < rows; ++row) {
        tables.beats.push_back(first_row + row);
    }
    return entry;
}

ClipEntry add_timed(ClipTables& tables, const UploadedSheet& uploaded, int index) {
    const Clip& clip = uploaded.sheet.clips()[index];
    const Timeline& timeline = Access::data(uploaded.sheet).timelines[index];
    const auto frames = static_cast<int>(clip.frames.size());
    const auto length_of = [&](int frame_x) { return timeline.starts[frame_x + 1] - timeline.starts[frame_x]; };
    std::int64_t beat = length_of(0);
    std::int64_t longest = beat;
    for (int frame_x = 1; frame_x < frames; ++frame_x) {
        beat = std::gcd(beat, length_of(frame_x));
        longest = std::max(longest, length_of(frame_x));
    }
    const std::int64_t beat_count = timeline.starts.back() / beat;
    if (longest / beat > most_beats_a_frame ||
        (beat_count > frames && std::ssize(tables.beats) + beat_count > most_beats_a_sheet)) {
        ClipEntry entry = add_untimed(tables, 0, 1);
        entry.beats_per_nano = std::numeric_limits<double>::quiet_NaN();
        return entry;
    }
    for (const std::int64_t start : timeline.starts) {
        tables.beats.push_back(static_cast<std::uint32_t>(start / beat));
    }
    const auto first_beat = static_cast<std::uint32_t>(tables.beats.size());
    for (int frame_x = 0; frame_x < frames; ++frame_x) {
        tables.beats.insert(tables.beats.end(), static_cast<std::size_t>(length_of(frame_x) / beat),
                            uploaded.entry_in_clip(index, frame_x));
    }
    // A beat lasts `nanos / beats` nanoseconds, in lowest terms.
    const std::int64_t in_second = std::gcd(nanos_per_second, timeline.units_per_second);
    const std::int64_t in_beat = std::gcd(beat, timeline.units_per_second / in_second);
    const std::int64_t beats = timeline.units_per_second / in_second / in_beat;
    const std::array<std::int64_t, 2> factors{beat / in_beat, nanos_per_second / in_second};
    const double nanos = static_cast<double>(factors[0]) * static_cast<double>(factors[1]);
    const std::uint32_t id = Access::data(uploaded.sheet).clip_id(index);
    return {static_cast<double>(beats) / nanos,
            static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(0.5 / nanos) >> 32),
            static_cast<std::uint16_t>(id),
            static_cast<std::uint16_t>(clip.repeat),
            first_beat,
            static_cast<std::uint32_t>(beat_count),
            static_cast<std::uint16_t>(length_of(0) / beat),
            static_cast<std::uint16_t>(length_of(frames - 1) / beat),
            static_cast<std::uint16_t>(frames),
            static_cast<std::uint8_t>(id >> 16),
            static_cast<std::uint8_t>(clip.direction)};
}

} // namespace

ClipTables clip_tables_of(const UploadedSheet& uploaded) {
    ClipTables tables;
    for (int clip = 0; clip < std::ssize(uploaded.sheet.clips()); ++clip) {
        tables.clips.push_back(add_timed(tables, uploaded, clip));
    }
    tables.clips.push_back(
        add_untimed(tables, uploaded.entry_of_frame(0), static_cast<std::uint32_t>(uploaded.sheet.frames().size())));
    tables.clips.back().clip_id_low = columns_in_playback(uploaded.sheet.grid());
    return tables;
}

ClipTables placeholder_clip_tables() {
    ClipTables tables;
    tables.clips.push_back(add_untimed(tables, 0, 1));
    return tables;
}

} // namespace flipbook::detail
