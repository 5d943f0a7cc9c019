#include "render/crowd/fixed_point_track.hpp"
#include "animation/pose.hpp"

#include <numeric>

namespace flipbook::detail {
namespace {

/// MSVC has no integer of 128 bits.
struct Wide {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
};

/// Long division, rounding down. The quotient's bits come in as the dividend's leave.
Wide divided(Wide number, std::int64_t positive) {
    const auto divisor = static_cast<std::uint64_t>(positive);
    std::uint64_t rest = 0;
    for (int bit = 0; bit < 128; ++bit) {
        rest = rest << 1 | number.high >> 63;
        const std::uint64_t goes = rest >= divisor ? 1 : 0;
        number = {number.high << 1 | number.low >> 63, number.low << 1 | goes};
        rest -= goes * divisor;
    }
    return number;
}

SplitUint64 split(std::uint64_t number) {
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32)};
}

TrackEntry entry_of(const Track& track) {
    const Timeline& timeline = track.timeline();
    const Wide scaled_units{static_cast<std::uint64_t>(timeline.units_per_second) << 32, 0};
    const Wide rate = divided(divided(scaled_units, track.units_before(track.cycle_steps())), nanos_per_second);
    const SplitUint64 rate_low = split(rate.low);
    const std::int64_t last = track.total_steps() - 1;
    const Nanos earliest = track.loops() ? 0 : std::min(track.start_of(1) / 2, nanos_per_second);
    const Nanos latest =
        track.loops() ? farthest_position : std::midpoint(track.start_of(last), track.start_of(last + 1));
    return {.cycles_a_nanosecond = {rate_low[0], rate_low[1], static_cast<std::uint32_t>(rate.high)},
            .earliest_nanos = static_cast<std::uint32_t>(earliest),
            .latest_nanos = split(static_cast<std::uint64_t>(latest)),
            .step_count =
                static_cast<std::uint32_t>(track.cycle_steps()) | (timeline.even_length == 0 ? TrackEntry::uneven : 0)};
}

} // namespace

FixedPointTrack fixed_point_track(const UploadedSheet* sheet, const PlaybackState& playback) {
    if (sheet == nullptr || (playback.flags & PlaybackState::held) != 0) {
        const std::uint32_t frame = sheet != nullptr ? sheet->entry_at(playback, {}) : 0;
        return {.steps = {{.frame = frame, .frame_before = frame}}};
    }
    const SheetData& data = Access::data(sheet->sheet);
    const int clip = clip_of(data, playback).value_or(0);
    // A track that ends within its first cycle would hold a frame through the rest of it.
    PlaybackState looping = playback;
    looping.repeat = 0;
    const Track cycle = track_of(data, looping);
    const std::int64_t cycle_units = cycle.units_before(cycle.cycle_steps());
    FixedPointTrack fixed{entry_of(track_of(data, playback)), {}};
    for (int step = 0; step < cycle.cycle_steps(); ++step) {
        const Wide start = divided({static_cast<std::uint64_t>(cycle.units_before(step)), 0}, cycle_units);
        fixed.steps.push_back({split(start.low), sheet->entry_in_clip(clip, cycle.frame_x(step)),
                               sheet->entry_in_clip(clip, cycle.frame_x(step - 1))});
    }
    return fixed;
}

} // namespace flipbook::detail
