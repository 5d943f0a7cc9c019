// Highway includes this once for each instruction set.
#if defined(FLIPBOOK_POSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLIPBOOK_POSE_INL
#undef FLIPBOOK_POSE_INL
#else
#define FLIPBOOK_POSE_INL
#endif

#include "batch/cull-inl.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

// Time to frameX/frameY to a row of the frame table. Loops, one-shots, ping-pongs, held frames and uneven
// timing all take the same steps: count the beats played, split them into cycles and a rest, clamp, look up.

static_assert(sizeof(PlaybackState) == 24 && offsetof(PlaybackState, speed_thousandths) == 8 &&
              offsetof(PlaybackState, clip) == 12 && offsetof(PlaybackState, min_frame) == 16 &&
              offsetof(PlaybackState, repeat) == 20 && offsetof(PlaybackState, direction) == 22 &&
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

/// What `shown_position` and the clip's rate make of the time, all still in 32-bit halves.
struct Clocks {
    Ints now_low, speed, offset_low, offset_high;
    Ints rate_low, rate_high, bias_high, cycle_beats;
};

struct CyclePlace {
    Ints cycles;
    /// Negative where doubles are too coarse to tell.
    Ints beat;
};

template <bool odd> HWY_INLINE CyclePlace place_in_cycle(const Clocks& in, Ints backwards) {
    const DoubleTag d;
    const Wides product = hn::MulEven(hn::BitCast(UnsignedTag(), in.now_low),
                                      hn::BitCast(UnsignedTag(), odd ? hn::DupOdd(in.speed) : in.speed));
    const Wides position = product - joined<odd>(in.offset_low, in.offset_high) +
                           hn::BitCast(WideTag(), odd ? hn::DupOdd(backwards) : hn::DupEven(backwards));
    const Doubles nanos = hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<WideTag>(), position));
    const Doubles played = nanos * hn::BitCast(d, joined<odd>(in.rate_low, in.rate_high)) +
                           hn::BitCast(d, joined<odd>(ints(0), in.bias_high));
    const Doubles beats = hn::Floor(played);
    // Six roundings of at most 2^-53 each lie behind `played`.
    const Doubles error = hn::Abs(played) * doubles(0x1p-50);
    const Doubles fraction = played - beats;
    const auto certain = hn::And(hn::Min(fraction, doubles(1) - fraction) >= error, hn::Abs(nanos) < doubles(0x1p62));
    const Doubles cycle = hn::BitCast(d, joined<odd>(in.cycle_beats, ints(0x43300000))) - doubles(0x1p52);
    const Doubles cycles = hn::Floor(beats / cycle);
    const Doubles beat = hn::IfThenElse(certain, beats - cycles * cycle, doubles(-1));
    const Doubles counted = hn::Min(hn::Max(cycles, doubles(-1)), doubles(playback_limit + 1));
    return {as_ints(counted + doubles(integer_shifter)), as_ints(beat + doubles(integer_shifter))};
}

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

struct Posed {
    Ints frames;
    /// Lanes that need `Sheet::pose`: the clip has moved or has no table, or the time is too near a beat to tell.
    LaneMask unknown;
};

template <class SpriteOf>
HWY_INLINE Posed pose_lanes(const SheetStore& sheets, Time now, const SpriteOf& sprite_of,
                            const FourWords& id_and_origin, const FourWords& sheet) {
    const FourWords playback = load_fields(sprite_of, playback_words);
    const Ints frame_range = playback.c;
    const LaneMask held = hn::TestBit(playback.d, ints(PlaybackState::held << 24));
    const Ints clip_count = sheet.d;
    const Ints clip_index = hn::IfThenElse(held, clip_count, hn::Min(low_halves(playback.b), clip_count));
    const LaneArray clip_rows(sheet.c + clip_index);
    const ClipEntry* clips = sheets.clips().data();
    const auto clip_of_lane = [&](int lane) { return clips + static_cast<std::uint32_t>(clip_rows[lane]); };
    const FourWords timing = load_fields(clip_of_lane, 0);
    const FourWords table = load_fields(clip_of_lane, 4);

    BeatSpan span{table.a, table.b, low_halves(table.c), high_halves(table.c)};
    if (!hn::AllTrue(IntTag(), hn::Or(held, frame_range == ints(-0x10000)))) {
        span = narrowed(sheets, table.a, low_halves(table.d), frame_range);
    }
    const Ints own_direction = high_halves(playback.d) & ints(0xFF);
    const Ints direction =
        hn::IfThenElse(own_direction == ints(PlaybackState::clips_direction), high_halves(table.d), own_direction);
    const LaneMask reversed = hn::TestBit(direction, ints(1));
    const LaneMask pingpong = hn::TestBit(direction, ints(2));
    const Ints way_back = hn::Max(span.count - span.first_frame - span.last_frame, ints(0));

    const Ints speed = hn::IfThenZeroElse(hn::TestBit(playback.d, ints(PlaybackState::paused << 24)), playback.a);
    const Ints now_low = ints(static_cast<std::int32_t>(now.count()));
    const Ints product_high = as_ints(hn::BitCast(UnsignedTag(), speed) *
                                      hn::Set(UnsignedTag(), static_cast<std::uint32_t>(now.count() >> 32))) -
                              (hn::BroadcastSignBit(speed) & now_low);
    const Clocks clocks{now_low,  speed,    id_and_origin.c, id_and_origin.d - product_high,
                        timing.a, timing.b, timing.c,        span.count + hn::IfThenElseZero(pingpong, way_back)};
    const Ints backwards = hn::BroadcastSignBit(playback.a);
    const CyclePlace even = place_in_cycle<false>(clocks, backwards);
    const CyclePlace odd = place_in_cycle<true>(clocks, backwards);
    const Ints cycles = hn::OddEven(hn::DupEven(odd.cycles), even.cycles);
    const Ints free_beat = hn::OddEven(hn::DupEven(odd.beat), even.beat);

    // A clip that ends holds its first frame before it starts, and afterwards the frame of its last pass's end.
    const Ints own_repeat = low_halves(playback.d);
    const Ints passes = hn::IfThenElse(own_repeat == ints(PlaybackState::unset), high_halves(timing.d), own_repeat);
    const Ints last_cycle = hn::IfThenElse(pingpong, shifted_down<1>(passes), passes - ints(1));
    const Ints last_beat = hn::IfThenZeroElse(hn::AndNot(hn::TestBit(passes, ints(1)), pingpong), span.count - ints(1));
    Ints clamped = hn::IfThenElse(cycles < last_cycle, free_beat, hn::Min(free_beat, last_beat));
    clamped = hn::IfThenZeroElse(cycles < ints(0), hn::IfThenElse(cycles > last_cycle, last_beat, clamped));
    const Ints beat = hn::IfThenElse(passes == ints(0), free_beat, clamped);

    const Ints end = span.count - ints(1);
    const Ints turning_frame = hn::IfThenElse(reversed, span.first_frame, span.last_frame);
    const Ints outward = hn::IfThenElse(beat > end, end + span.count - turning_frame - beat, beat);
    const Ints held_frame = as_ints(hn::Min(hn::BitCast(UnsignedTag(), frame_range), hn::BitCast(UnsignedTag(), end)));
    const Ints row = span.first + hn::IfThenElse(held, held_frame, hn::IfThenElse(reversed, end - outward, outward));

    const Ints tag = high_halves(playback.b);
    const LaneMask same_clip = hn::And(clip_index < clip_count, hn::Or(tag == low_halves(timing.d), tag == ints(0)));
    const LaneMask known = hn::Or(held, hn::AndNot(free_beat < ints(0), same_clip));
    return {look_up(sheets, hn::IfThenElseZero(known, row)), hn::Not(known)};
}

/// Fills in the `wanted` lanes that `pose_lanes` could not.
template <class SpriteOf>
HWY_INLINE Ints completed(const Posed& posed, LaneMask wanted, const DrawJob& job, const SpriteOf& sprite_of) {
    unsigned missing = bits_of(hn::And(posed.unknown, wanted));
    if (HWY_LIKELY(missing == 0)) {
        return posed.frames;
    }
    LaneArray frames(posed.frames);
    for (; missing != 0; missing &= missing - 1) {
        const int lane = std::countr_zero(missing);
        const Sprite& sprite = *sprite_of(lane);
        frames[lane] = static_cast<std::int32_t>(
            job.sheets->find(sprite.sheet)->entry_at(Access::state(sprite.playback), job.now));
    }
    return hn::Load(IntTag(), frames.data());
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
