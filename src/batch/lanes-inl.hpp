// Highway includes this once for each instruction set.
#if defined(FLIPBOOK_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLIPBOOK_LANES_INL
#undef FLIPBOOK_LANES_INL
#else
#define FLIPBOOK_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane is a sprite: eight to a vector with AVX2, and four elsewhere.
using IntTag = hn::CappedTag<std::int32_t, 8>;
using FloatTag = hn::Rebind<float, IntTag>;
using UnsignedTag = hn::Rebind<std::uint32_t, IntTag>;
using Ints = hn::Vec<IntTag>;
using Floats = hn::Vec<FloatTag>;
using LaneMask = hn::Mask<IntTag>;
constexpr std::size_t lanes = hn::MaxLanes(IntTag());

HWY_INLINE Ints ints(std::int32_t value) {
    return hn::Set(IntTag(), value);
}

HWY_INLINE Floats floats(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats as_floats(Ints bits) {
    return hn::BitCast(FloatTag(), bits);
}

template <class Vector> HWY_INLINE Ints as_ints(Vector bits) {
    return hn::BitCast(IntTag(), bits);
}

template <int bits> HWY_INLINE Ints shifted_down(Ints words) {
    return as_ints(hn::ShiftRight<bits>(hn::BitCast(UnsignedTag(), words)));
}

HWY_INLINE Ints low_halves(Ints words) {
    return words & ints(0xFFFF);
}

HWY_INLINE Ints high_halves(Ints words) {
    return shifted_down<16>(words);
}

HWY_INLINE LaneMask lanes_where(hn::Mask<FloatTag> mask) {
    return hn::RebindMask(IntTag(), mask);
}

/// Bit n is set if lane n is.
HWY_INLINE unsigned bits_of(LaneMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(IntTag(), mask, bytes.data());
    return bytes[0];
}

struct alignas(32) LaneArray : std::array<std::int32_t, lanes> {
    HWY_INLINE explicit LaneArray(Ints values) { hn::Store(values, IntTag(), data()); }
};

struct FourWords {
    Ints a, b, c, d;
};

/// Within each group of four lanes.
HWY_INLINE FourWords transposed(const FourWords& in) {
    const IntTag d;
    const hn::Repartition<std::int64_t, IntTag> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(d, in.a, in.b));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(d, in.a, in.b));
    const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(d, in.c, in.d));
    const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(d, in.c, in.d));
    return {as_ints(hn::InterleaveLower(pairs, ab_low, cd_low)), as_ints(hn::InterleaveUpper(pairs, ab_low, cd_low)),
            as_ints(hn::InterleaveLower(pairs, ab_high, cd_high)),
            as_ints(hn::InterleaveUpper(pairs, ab_high, cd_high))};
}

template <class Record> HWY_INLINE const std::int32_t* words_of(const Record* record) {
    return reinterpret_cast<const std::int32_t*>(record);
}

/// Four words of the records of lanes `lane` and `lane + 4`.
template <class Tag, class RecordOf> HWY_INLINE Ints load_row(Tag d, const RecordOf& record_of, int lane, int word) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(d, words_of(record_of(lane)) + word);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(d, hn::LoadU(half, words_of(record_of(lane + 4)) + word),
                           hn::LoadU(half, words_of(record_of(lane)) + word));
    }
}

/// Four adjacent 32-bit fields of each lane's record, as a vector each. It is quicker than four gathers.
template <class RecordOf> HWY_INLINE FourWords load_fields(const RecordOf& record_of, int first_word) {
    const IntTag d;
    return transposed({load_row(d, record_of, 0, first_word), load_row(d, record_of, 1, first_word),
                       load_row(d, record_of, 2, first_word), load_row(d, record_of, 3, first_word)});
}

/// Four words are stored at a time, because drivers map buffers on 16 bytes but not always on 32.
using QuadTag = hn::Full128<std::int32_t>;

template <bool bypasses_cache> HWY_INLINE void store_quad(hn::Vec<QuadTag> words, std::int32_t* aligned) {
    if constexpr (bypasses_cache) {
        hn::Stream(words, QuadTag(), aligned);
    } else {
        hn::Store(words, QuadTag(), aligned);
    }
}

template <int group, class Vector> HWY_INLINE hn::Vec<QuadTag> quad_of(Vector words) {
    if constexpr (lanes == 4) {
        return words;
    } else if constexpr (group == 0) {
        return hn::LowerHalf(QuadTag(), words);
    } else {
        return hn::UpperHalf(QuadTag(), words);
    }
}

template <bool bypasses_cache, int group>
HWY_INLINE void store_four_records(const FourWords& front, const FourWords& back, std::int32_t* words) {
    store_quad<bypasses_cache>(quad_of<group>(front.a), words);
    store_quad<bypasses_cache>(quad_of<group>(back.a), words + 4);
    store_quad<bypasses_cache>(quad_of<group>(front.b), words + 8);
    store_quad<bypasses_cache>(quad_of<group>(back.b), words + 12);
    store_quad<bypasses_cache>(quad_of<group>(front.c), words + 16);
    store_quad<bypasses_cache>(quad_of<group>(back.c), words + 20);
    store_quad<bypasses_cache>(quad_of<group>(front.d), words + 24);
    store_quad<bypasses_cache>(quad_of<group>(back.d), words + 28);
}

/// Writes a 32-byte record for each lane, from its eight fields.
template <bool bypasses_cache>
HWY_INLINE void store_records(const FourWords& front_fields, const FourWords& back_fields, void* records) {
    const FourWords front = transposed(front_fields);
    const FourWords back = transposed(back_fields);
    store_four_records<bypasses_cache, 0>(front, back, static_cast<std::int32_t*>(records));
    if constexpr (lanes == 8) {
        store_four_records<bypasses_cache, 1>(front, back, static_cast<std::int32_t*>(records) + 32);
    }
}

template <bool bypasses_cache, class Record> HWY_INLINE void copy_record(const Record& from, Record* to) {
    for (std::size_t word = 0; word < sizeof(Record) / 4; word += 4) {
        store_quad<bypasses_cache>(hn::Load(QuadTag(), words_of(&from) + word),
                                   reinterpret_cast<std::int32_t*>(to) + word);
    }
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
