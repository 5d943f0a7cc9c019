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

/// A bit for each lane, the first lowest.
HWY_INLINE unsigned lane_bits(LaneMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(IntTag(), mask, bytes.data());
    return bytes[0];
}

/// A vector in memory.
struct alignas(sizeof(std::int32_t) * lanes) LaneArray : std::array<std::int32_t, lanes> {
    HWY_INLINE void set(Ints values) { hn::Store(values, IntTag(), data()); }
    [[nodiscard]] HWY_INLINE Ints get() const { return hn::Load(IntTag(), data()); }
};

struct FourVectors {
    Ints first, second, third, fourth;
};

/// Within each group of four lanes.
HWY_INLINE FourVectors transposed(const FourVectors& in) {
    const IntTag d;
    const hn::Repartition<std::int64_t, IntTag> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(d, in.first, in.second));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(d, in.first, in.second));
    const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(d, in.third, in.fourth));
    const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(d, in.third, in.fourth));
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

/// Four adjacent 32-bit fields of each lane's record, as the four `Ints` of `Fields`. It is quicker than four gathers.
template <class Fields, class RecordOf> HWY_INLINE Fields load_fields(const RecordOf& record_of) {
    const IntTag d;
    constexpr int word = Fields::offset / sizeof(std::int32_t);
    const FourVectors fields = transposed({load_row(d, record_of, 0, word), load_row(d, record_of, 1, word),
                                           load_row(d, record_of, 2, word), load_row(d, record_of, 3, word)});
    return {fields.first, fields.second, fields.third, fields.fourth};
}

/// One record's four words.
using QuadTag = hn::Full128<std::int32_t>;

/// The reverse of `load_row`, for adjacent records of eight words.
template <class Tag> HWY_INLINE void store_row(Tag d, Ints front, Ints back, std::int32_t* record) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(front, d, record);
        hn::StoreU(back, d, record + 4);
    } else {
        hn::StoreU(hn::ConcatLowerLower(d, back, front), d, record);
        hn::StoreU(hn::ConcatUpperUpper(d, back, front), d, record + 32);
    }
}

/// Writes a 32-byte record for each lane, from its eight fields.
HWY_INLINE void store_records(const FourVectors& front_fields, const FourVectors& back_fields, void* records) {
    const FourVectors front = transposed(front_fields);
    const FourVectors back = transposed(back_fields);
    auto* words = static_cast<std::int32_t*>(records);
    store_row(IntTag(), front.first, back.first, words);
    store_row(IntTag(), front.second, back.second, words + 8);
    store_row(IntTag(), front.third, back.third, words + 16);
    store_row(IntTag(), front.fourth, back.fourth, words + 24);
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
