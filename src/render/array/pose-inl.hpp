// Highway includes this once for each instruction set.
#if defined(FLIPBOOK_POSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLIPBOOK_POSE_INL
#undef FLIPBOOK_POSE_INL
#else
#define FLIPBOOK_POSE_INL
#endif

#include "render/array/cull-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

// Time to frameX/frameY to a row of the frame table. Loops, one-shots, ping-pongs, held frames and uneven
// timing all take the same steps: count the beats played, split them into cycles and a rest, clamp, look up.

static_assert(sizeof(PlaybackState) == 24 && offsetof(PlaybackState, speed_thousandths) == 8 &&
              offsetof(PlaybackState, clip) == 12 && offsetof(PlaybackState, min_frame) == 16 &&
              offsetof(PlaybackState, repeat) == 20 && offsetof(PlaybackState, clip_id_high) == 22 &&
              offsetof(PlaybackState, flags) == 23);
static_assert(static_cast<int>(Direction::reverse) == 1 && static_cast<int>(Direction::pingpong) == 2 &&
              static_cast<int>(Direction::pingpong_reverse) == 3);

// Times need 64 bits, so the even and the odd lanes take turns in vectors of half as many.
using WideTag = hn::Repartition<std::uint64_t, IntTag>;
using DoubleTag = hn::Repartition<double, IntTag>;
using Wides = hn::Vec<WideTag>;
using Doubles = hn::Vec<DoubleTag>;

/// Joins two 32-bit halves, for the even or for the odd lanes.
template <bool odd> HWY_INLINE Wides joined(Ints low, Ints high) {
    if constexpr (odd) {
        return hn::BitCast(WideTag(), hn::OddEven(high, hn::DupOdd(low)));
    } else {
        return hn::BitCast(WideTag(), hn::OddEven(hn::DupEven(high), low));
    }
}

HWY_INLINE Doubles doubles(double value) {
    return hn::Set(DoubleTag(), value);
}

/// A whole number added to this lands in the low 32 bits of the sum.
constexpr double integer_shifter = 0x1.8p52;

struct CyclePlace {
    Ints cycles;
    /// Negative where doubles are too coarse to tell.
    Ints beat;
};

HWY_INLINE LaneMask is_reversed(Ints direction) {
    return hn::TestBit(direction, ints(1));
}

HWY_INLINE LaneMask is_pingpong(Ints direction) {
    return hn::TestBit(direction, ints(2));
}

// The two halves of a `ClipEntry`.
struct ClipTimingLanes {
    static constexpr std::size_t offset = 0;
    Ints rate_low, rate_high, bias_high, id_and_repeat;
};
struct ClipBeatLanes {
    static constexpr std::size_t offset = offsetof(ClipEntry, first_beat);
    Ints first_beat, beat_count, end_frame_beats, count_id_direction;
};

/// The part of a clip's beats that a playback runs through.
struct BeatSpan {
    Ints first, count, first_frame, last_frame;
};

HWY_INLINE Ints look_up(const SheetStore& sheets, Ints rows) {
    return hn::GatherIndex(IntTag(), words_of(sheets.beats().data()), rows);
}

/// `min_frame` and `max_frame`, clamped as `Track` does.
HWY_INLINE BeatSpan narrowed(const SheetStore& sheets, Ints first_beat, Ints frame_count, Ints frame_range) {
    const Ints last = hn::Min(high_halves(frame_range), frame_count - ints(1));
    const Ints first = hn::Min(low_halves(frame_range), last);
    const Ints starts = first_beat - frame_count - ints(1);
    const Ints begin = look_up(sheets, starts + first);
    const Ints end = look_up(sheets, starts + last + ints(1));
    return {first_beat + begin, end - begin, look_up(sheets, starts + first + ints(1)) - begin,
            end - look_up(sheets, starts + last)};
}

/// What a vector of sprites carries from one step to the next.
struct PoseLanes {
    /// Rows of the clip table, and then of the beat table.
    LaneArray rows;
    /// All ones where the playback's clip is no longer at its index or has other timing, or its cell is in another
    /// grid.
    LaneArray lost;
    LaneArray frame_range, clip_id_low, repeat_and_flags;
    /// Doubles.
    LaneArray even_nanos, odd_nanos;
    LaneArray rate_low, rate_high, bias_high;
    LaneArray first_beat, beat_count, cycle_beats, turning_beats, direction, passes;
    LaneArray cycles, beat;
};

/// Step 1: which clip runs, and for how many nanoseconds it has, as `shown_position` has it.
template <class SpriteOf>
HWY_INLINE void read_playbacks(const SheetStore& sheets, Time now, const SpriteOf& sprite_of, PoseLanes& out) {
    const SheetLanes sheet = load_sheets(sheets.slots(), sprite_of);
    const auto id_and_origin = load_fields<IdLanes>(sprite_of);
    const auto playback = load_fields<PlaybackLanes>(sprite_of);
    const Ints clip_count = sheet.clip_count;
    const Ints clip = hn::IfThenElse(is_held(playback.repeat_and_flags), clip_count,
                                     hn::Min(low_halves(playback.clip_and_id), clip_count));
    out.rows.set(sheet.first_clip + clip);
    out.lost.set(hn::VecFromMask(IntTag(), hn::AndNot(is_held(playback.repeat_and_flags), clip == clip_count)));
    out.frame_range.set(playback.frame_range);
    out.clip_id_low.set(high_halves(playback.clip_and_id));
    out.repeat_and_flags.set(playback.repeat_and_flags);

    const UnsignedTag d;
    const Ints speed =
        hn::IfThenZeroElse(hn::TestBit(playback.repeat_and_flags, ints(PlaybackState::paused << 24)), playback.speed);
    const auto now_low = hn::Set(d, static_cast<std::uint32_t>(now.count()));
    const auto now_high = hn::Set(d, static_cast<std::uint32_t>(now.count() >> 32));
    // The part of now × speed that the unsigned product of the low halves leaves out.
    const Ints high = as_ints(hn::BitCast(d, speed) * now_high) - (hn::BroadcastSignBit(speed) & as_ints(now_low));
    const Ints origin_high = id_and_origin.origin_high - high;
    const Ints backwards = hn::BroadcastSignBit(playback.speed);
    const Wides even = hn::MulEven(now_low, hn::BitCast(d, speed)) -
                       joined<false>(id_and_origin.origin_low, origin_high) + joined<false>(backwards, backwards);
    const Wides odd = hn::MulEven(now_low, hn::BitCast(d, hn::DupOdd(speed))) -
                      joined<true>(id_and_origin.origin_low, origin_high) + joined<true>(backwards, backwards);
    out.even_nanos.set(as_ints(hn::ConvertTo(DoubleTag(), hn::BitCast(hn::RebindToSigned<WideTag>(), even))));
    out.odd_nanos.set(as_ints(hn::ConvertTo(DoubleTag(), hn::BitCast(hn::RebindToSigned<WideTag>(), odd))));
}

/// Step 2: the part of its clip that each playback runs through, and how.
HWY_INLINE void read_clips(const SheetStore& sheets, PoseLanes& pose) {
    const ClipEntry* clips = sheets.clips().data();
    const auto clip_of_lane = [&](int lane) { return clips + static_cast<std::uint32_t>(pose.rows[lane]); };
    const auto timing = load_fields<ClipTimingLanes>(clip_of_lane);
    const auto table = load_fields<ClipBeatLanes>(clip_of_lane);
    const Ints flags = pose.repeat_and_flags.get();
    BeatSpan span{table.first_beat, table.beat_count, low_halves(table.end_frame_beats),
                  high_halves(table.end_frame_beats)};
    if (!hn::AllTrue(IntTag(), hn::Or(is_held(flags), pose.frame_range.get() == ints(-0x10000)))) {
        span = narrowed(sheets, table.first_beat, low_halves(table.count_id_direction), pose.frame_range.get());
    }
    const Ints own_direction = shifted_down<24 + PlaybackState::direction_shift>(flags);
    const Ints direction = hn::IfThenElse(own_direction == ints(PlaybackState::clips_direction),
                                          shifted_down<24>(table.count_id_direction), own_direction);
    const Ints own_repeat = low_halves(flags);
    const Ints way_back = hn::Max(span.count - span.first_frame - span.last_frame, ints(0));
    const Ints id_low = pose.clip_id_low.get();
    const Ints id_difference =
        (id_low ^ low_halves(timing.id_and_repeat)) | ((flags ^ table.count_id_direction) & ints(0xFF0000));
    pose.lost.set(hn::IfThenElse(hn::Or(id_difference == ints(0), id_low == ints(0)), pose.lost.get(), ints(-1)));
    pose.first_beat.set(span.first);
    pose.beat_count.set(span.count);
    pose.cycle_beats.set(span.count + hn::IfThenElseZero(is_pingpong(direction), way_back));
    pose.turning_beats.set(hn::IfThenElse(is_reversed(direction), span.first_frame, span.last_frame));
    pose.direction.set(direction);
    pose.passes.set(
        hn::IfThenElse(own_repeat == ints(PlaybackState::unset), high_halves(timing.id_and_repeat), own_repeat));
    pose.rate_low.set(timing.rate_low);
    pose.rate_high.set(timing.rate_high);
    pose.bias_high.set(timing.bias_high);
}

template <bool odd> HWY_INLINE CyclePlace place_in_cycle(const PoseLanes& in) {
    const DoubleTag d;
    const Doubles nanos = hn::BitCast(d, (odd ? in.odd_nanos : in.even_nanos).get());
    const Doubles played = nanos * hn::BitCast(d, joined<odd>(in.rate_low.get(), in.rate_high.get())) +
                           hn::BitCast(d, joined<odd>(ints(0), in.bias_high.get()));
    const Doubles beats = hn::Floor(played);
    // Six roundings of at most 2^-53 each lie behind `played`.
    const Doubles error = hn::Abs(played) * doubles(0x1p-50);
    const Doubles fraction = played - beats;
    const auto certain = hn::And(hn::Min(fraction, doubles(1) - fraction) >= error, hn::Abs(nanos) < doubles(0x1p62));
    const Doubles cycle = hn::BitCast(d, joined<odd>(in.cycle_beats.get(), ints(0x43300000))) - doubles(0x1p52);
    const Doubles cycles = hn::Floor(beats / cycle);
    const Doubles beat = hn::IfThenElse(certain, beats - cycles * cycle, doubles(-1));
    const Doubles counted = hn::Min(hn::Max(cycles, doubles(-1)), doubles(playback_limit + 1));
    return {as_ints(counted + doubles(integer_shifter)), as_ints(beat + doubles(integer_shifter))};
}

/// Step 3: the beats played, as whole cycles and a rest.
HWY_INLINE void count_beats(PoseLanes& pose) {
    const CyclePlace even = place_in_cycle<false>(pose);
    const CyclePlace odd = place_in_cycle<true>(pose);
    pose.cycles.set(hn::OddEven(hn::DupEven(odd.cycles), even.cycles));
    pose.beat.set(hn::OddEven(hn::DupEven(odd.beat), even.beat));
}

/// Step 4: the row of the beat table. It is 0 in lanes that need `Sheet::pose`: the clip has changed or has no table,
/// or the time is too near a beat to tell.
HWY_INLINE Ints beat_rows(const PoseLanes& pose) {
    const Ints passes = pose.passes.get();
    const Ints cycles = pose.cycles.get();
    const Ints free_beat = pose.beat.get();
    const Ints end = pose.beat_count.get() - ints(1);
    const LaneMask pingpong = is_pingpong(pose.direction.get());
    // A clip that ends holds its first frame before it starts, and afterwards the frame of its last pass's end.
    const Ints last_cycle = hn::IfThenElse(pingpong, shifted_down<1>(passes), passes - ints(1));
    const Ints last_beat = hn::IfThenZeroElse(hn::AndNot(hn::TestBit(passes, ints(1)), pingpong), end);
    Ints clamped = hn::IfThenElse(cycles < last_cycle, free_beat, hn::Min(free_beat, last_beat));
    clamped = hn::IfThenZeroElse(cycles < ints(0), hn::IfThenElse(cycles > last_cycle, last_beat, clamped));
    const Ints beat = hn::IfThenElse(passes == ints(0), free_beat, clamped);

    const Ints outward =
        hn::IfThenElse(beat > end, end + pose.beat_count.get() - pose.turning_beats.get() - beat, beat);
    const Ints in_clip = hn::IfThenElse(is_reversed(pose.direction.get()), end - outward, outward);
    const Ints held_frame = pose.frame_range.get();
    const LaneMask held = is_held(pose.repeat_and_flags.get());
    // Negative where the table has no answer.
    const Ints doubt = hn::IfThenElse(held, held_frame | (end - held_frame), free_beat) | pose.lost.get();
    return hn::IfThenZeroElse(doubt < ints(0), pose.first_beat.get() + hn::IfThenElse(held, held_frame, in_clip));
}

/// The most sprites that `pose_block` takes. Each step is a short loop of its own over them, because one long
/// chain of dependent steps would leave the CPU waiting.
constexpr std::size_t pose_block_size = 64;

/// Writes each sprite's row of the frame table. `sprite_at` must also answer for a whole last vector.
/// `meanwhile` is called four times for each vector, evenly through the work. Returns how many lack their clip.
template <class SpriteAt, class Meanwhile>
HWY_INLINE std::size_t pose_block(const DrawJob& job, std::size_t count, const SpriteAt& sprite_at,
                                  std::uint32_t* frames, const Meanwhile& meanwhile) {
    const SheetStore& sheets = *job.sheets;
    const Time now = job.now;
    const std::size_t vectors = (count + lanes - 1) / lanes;
    std::array<PoseLanes, pose_block_size / lanes> poses;
    for (std::size_t i = 0; i < vectors; ++i) {
        read_playbacks(
            sheets, now, [&](int lane) { return sprite_at(i * lanes + lane); }, poses[i]);
        meanwhile();
    }
    for (std::size_t i = 0; i < vectors; ++i) {
        read_clips(sheets, poses[i]);
        meanwhile();
    }
    for (std::size_t i = 0; i < vectors; ++i) {
        count_beats(poses[i]);
        meanwhile();
    }
    Ints lowest_row = ints(1);
    for (std::size_t i = 0; i < vectors; ++i) {
        const Ints rows = beat_rows(poses[i]);
        poses[i].rows.set(rows);
        lowest_row = hn::Min(lowest_row, rows);
        meanwhile();
    }
    const std::uint32_t* beats = sheets.beats().data();
    for (std::size_t i = 0; i < vectors; ++i) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            frames[i * lanes + lane] = beats[static_cast<std::uint32_t>(poses[i].rows[lane])];
        }
    }
    std::size_t missing = 0;
    for (std::size_t i = hn::AllTrue(IntTag(), lowest_row > ints(0)) ? count : 0; i < count; ++i) {
        if (poses[i / lanes].rows[i % lanes] == 0) {
            frames[i] = sheets.find(sprite_at(i)->sheet)->entry_at(Access::state(sprite_at(i)->playback), now);
            missing += frames[i] == 0 ? 1 : 0;
        }
    }
    return missing;
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
