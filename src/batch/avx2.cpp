// The hot loops again, eight sprites or four mask rows at a time. Only the marked functions are
// compiled for AVX2, so the binary still starts on any x86-64 processor.

#include "batch/kernels.hpp"
#include "batch/place.hpp"
#include "batch/pose.hpp"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#include <bit>
#include <cstddef>
#include <cstring>

#define FLIPBOOK_AVX2 __attribute__((target("avx2,bmi2,popcnt")))

namespace flipbook::detail {
namespace {

constexpr std::size_t lanes = 8;

static_assert(offsetof(Sprite, scale) == offsetof(Sprite, position) + 8);
static_assert(offsetof(Sprite, tint) == offsetof(Sprite, rotation) + 4 &&
              offsetof(Sprite, flash) == offsetof(Sprite, rotation) + 8);
static_assert(offsetof(Sprite, layer) == offsetof(Sprite, rotation) + 12 &&
              offsetof(Sprite, blend) == offsetof(Sprite, layer) + 2 &&
              offsetof(Sprite, visible) == offsetof(Sprite, layer) + 3);

struct Four {
    __m256 a, b, c, d;
};

FLIPBOOK_AVX2 inline Four transposed(Four in) {
    const __m256 ab_low = _mm256_unpacklo_ps(in.a, in.b);
    const __m256 ab_high = _mm256_unpackhi_ps(in.a, in.b);
    const __m256 cd_low = _mm256_unpacklo_ps(in.c, in.d);
    const __m256 cd_high = _mm256_unpackhi_ps(in.c, in.d);
    return {_mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xEE),
            _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xEE)};
}

/// Four adjacent fields of eight records, as four vectors.
template <class Address> FLIPBOOK_AVX2 inline Four columns_at(Address of) {
    return transposed({_mm256_loadu2_m128(of(4), of(0)), _mm256_loadu2_m128(of(5), of(1)),
                       _mm256_loadu2_m128(of(6), of(2)), _mm256_loadu2_m128(of(7), of(3))});
}

FLIPBOOK_AVX2 inline __m256 magnitude(__m256 v) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), v);
}

FLIPBOOK_AVX2 inline unsigned bits_of(__m256 mask) {
    return static_cast<unsigned>(_mm256_movemask_ps(mask));
}

FLIPBOOK_AVX2 inline unsigned at_most(__m256 a, __m256 b) {
    return bits_of(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

/// The lanes whose bits, under `mask`, equal `value`.
FLIPBOOK_AVX2 inline unsigned matching(__m256 v, std::uint32_t mask, std::uint32_t value) {
    const __m256i masked = _mm256_and_si256(_mm256_castps_si256(v), _mm256_set1_epi32(static_cast<int>(mask)));
    return bits_of(_mm256_castsi256_ps(_mm256_cmpeq_epi32(masked, _mm256_set1_epi32(static_cast<int>(value)))));
}

/// For each set of lanes, their numbers, packed to the front.
constexpr auto packed_lanes = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        for (std::size_t lane = lanes; lane-- > 0;) {
            table[set] = (set >> lane & 1) != 0 ? table[set] << 8 | lane : table[set];
        }
    }
    return table;
}();

FLIPBOOK_AVX2 Survey cull_avx2(const Job& job, std::size_t begin, std::size_t end, std::uint32_t* kept) {
    Survey survey;
    const Vec2 low = job.view.world_min;
    const Vec2 high = job.view.world_max;
    __m256i lowest = _mm256_set1_epi32(survey.lowest_layer);
    __m256i highest = _mm256_set1_epi32(survey.highest_layer);
    for (; job.cull && begin + lanes <= end; begin += lanes) {
        const Sprite* sprites = &job.sprites[begin];
        std::uint64_t other_sheets = 0;
        for (std::size_t i = 1; i < lanes; ++i) {
            other_sheets |=
                std::bit_cast<std::uint64_t>(sprites[i].sheet) ^ std::bit_cast<std::uint64_t>(sprites[0].sheet);
        }
        const auto reach_of = [&](std::size_t i) {
            const Catalog::Slot* slot = job.catalog->find(sprites[i].sheet);
            return slot != nullptr ? slot->reach : std::numeric_limits<float>::infinity();
        };
        const __m256 sheet_reach = other_sheets == 0
                                       ? _mm256_set1_ps(reach_of(0))
                                       : _mm256_setr_ps(reach_of(0), reach_of(1), reach_of(2), reach_of(3), reach_of(4),
                                                        reach_of(5), reach_of(6), reach_of(7));
        const auto [x, y, scale_x, scale_y] = columns_at([&](std::size_t i) { return &sprites[i].position.x; });
        const auto [rotation, tint, flash, rest] = columns_at([&](std::size_t i) { return &sprites[i].rotation; });
        // v × 0 is 0 for a finite v, and NaN otherwise.
        const __m256 probe =
            (x * 0.0F + y * 0.0F) + (scale_x * 0.0F + scale_y * 0.0F) + (rotation * 0.0F + sheet_reach * 0.0F);
        const unsigned sound = bits_of(_mm256_cmp_ps(probe, probe, _CMP_ORD_Q));
        const __m256 reach = sheet_reach * _mm256_max_ps(magnitude(scale_x), magnitude(scale_y));
        const unsigned seen = sound & at_most(_mm256_set1_ps(low.x), x + reach) &
                              at_most(x - reach, _mm256_set1_ps(high.x)) & at_most(_mm256_set1_ps(low.y), y + reach) &
                              at_most(y - reach, _mm256_set1_ps(high.y)) & ~matching(rest, 0xFF000000, 0) &
                              ~matching(tint, 0xFF000000, 0);
        survey.skipped += lanes - std::popcount(sound);
        if (seen == 0) {
            continue;
        }
        const __m256i picks = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(packed_lanes[seen])));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(kept + survey.kept),
                            _mm256_add_epi32(picks, _mm256_set1_epi32(static_cast<int>(begin))));
        survey.kept += std::popcount(seen);
        survey.rotated |= (seen & ~matching(rotation, 0x7FFFFFFF, 0)) != 0;
        survey.tinted |= (seen & ~(matching(tint, ~0U, ~0U) & matching(rest, 0x00FF0000, 0))) != 0;
        survey.flashed |= (seen & ~matching(flash, 0xFF000000, 0)) != 0;
        const __m256i layers = _mm256_srai_epi32(_mm256_slli_epi32(_mm256_castps_si256(rest), 16), 16);
        // The unused picks are 0, so send them to a lane that is seen.
        const __m256i seen_layers =
            _mm256_permutevar8x32_epi32(layers, _mm256_max_epi32(picks, _mm256_set1_epi32(std::countr_zero(seen))));
        lowest = _mm256_min_epi32(lowest, seen_layers);
        highest = _mm256_max_epi32(highest, seen_layers);
    }
    std::array<int, lanes> layers{};
    std::memcpy(layers.data(), &lowest, sizeof layers);
    survey.lowest_layer = *std::min_element(layers.begin(), layers.end());
    std::memcpy(layers.data(), &highest, sizeof layers);
    survey.highest_layer = *std::max_element(layers.begin(), layers.end());
    survey.merge(cull(job, begin, end, kept + survey.kept));
    return survey;
}

struct FourWords {
    __m256i a, b, c, d;
};

/// The first four 64-bit words of four records, as four vectors.
FLIPBOOK_AVX2 inline FourWords word_columns(const void* first, const void* second, const void* third,
                                            const void* fourth) {
    const auto half = [](const void* record, int index) { return static_cast<const __m128i*>(record) + index; };
    const __m256i front_even = _mm256_loadu2_m128i(half(third, 0), half(first, 0));
    const __m256i front_odd = _mm256_loadu2_m128i(half(fourth, 0), half(second, 0));
    const __m256i back_even = _mm256_loadu2_m128i(half(third, 1), half(first, 1));
    const __m256i back_odd = _mm256_loadu2_m128i(half(fourth, 1), half(second, 1));
    return {_mm256_unpacklo_epi64(front_even, front_odd), _mm256_unpackhi_epi64(front_even, front_odd),
            _mm256_unpacklo_epi64(back_even, back_odd), _mm256_unpackhi_epi64(back_even, back_odd)};
}

FLIPBOOK_AVX2 inline __m256i splat(long long value) {
    return _mm256_set1_epi64x(value);
}

FLIPBOOK_AVX2 inline __m256d as_double(__m256i bits) {
    return _mm256_castsi256_pd(bits);
}

/// Finds where the cels of four sprites are noted. Returns the lanes that run forward through a clip
/// that has beats; the others get no answer.
FLIPBOOK_AVX2 inline unsigned pose_four(const Sprite* const* sprites, const Catalog::Slot* slots, Time now,
                                        const Cel* const** addresses) {
    static_assert(offsetof(Sprite, playback) == 8 && offsetof(PlaybackState, speed_thousandths) == 8 &&
                  offsetof(PlaybackState, name_tag) == 14 && sizeof(PlaybackState) == 24 &&
                  offsetof(Beats, name_tag) == 30);
    const auto beats_of = [&](std::size_t i) {
        const Catalog::Slot& slot = slots[Access::slot(sprites[i]->sheet)];
        return slot.beats + std::min<std::size_t>(Access::state(sprites[i]->playback).clip, slot.clip_count);
    };
    const auto [rates, slacks, tables, counts] = word_columns(beats_of(0), beats_of(1), beats_of(2), beats_of(3));
    const auto [sheets, origins, speeds, tails] = word_columns(sprites[0], sprites[1], sprites[2], sprites[3]);
    const __m256i positions =
        _mm256_sub_epi64(_mm256_add_epi64(_mm256_mul_epu32(speeds, splat(now.count())),
                                          _mm256_slli_epi64(_mm256_mul_epu32(speeds, splat(now.count() >> 32)), 32)),
                         origins);
    // Below 2^52, a whole number is the low bits of its sum with 2^52.
    const __m256d bias = _mm256_set1_pd(0x1p52);

    const __m256d position = _mm256_or_pd(as_double(positions), bias) - bias;
    const __m256d cycles = (position + as_double(slacks)) * as_double(rates);
    const __m256d count = _mm256_or_pd(as_double(counts & splat(0xFFFFFFFF)), bias) - bias;
    const __m256d place = _mm256_floor_pd((cycles - _mm256_floor_pd(cycles)) * count) + bias;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(addresses),
                        _mm256_add_epi64(tables, _mm256_slli_epi64(_mm256_castpd_si256(place), 3) & splat(0xFFFFFFFF)));

    constexpr auto usual_tail = std::bit_cast<std::array<long long, 3>>(PlaybackState{})[2];
    const __m256i tags = _mm256_srli_epi64(speeds, 48);
    const __m256i named = _mm256_cmpeq_epi64(tags, _mm256_srli_epi64(counts, 48)) | _mm256_cmpeq_epi64(tags, splat(0));
    const __m256i unusual =
        _mm256_srli_epi64(positions, 52) | (speeds & splat(0x80000000)) | (tails ^ splat(usual_tail));
    const __m256d exact = _mm256_cmp_pd(position * 0x1p-50, as_double(slacks), _CMP_LT_OQ);
    return static_cast<unsigned>(
        _mm256_movemask_pd(_mm256_and_pd(exact, as_double(named & _mm256_cmpeq_epi64(unusual, splat(0))))));
}

FLIPBOOK_AVX2 void pose_avx2(const Job& job, Block& block) {
    // Reading the cels afterwards keeps the first loop from waiting on its own sums.
    std::array<const Cel* const*, Block::capacity> addresses;
    const std::size_t count = block.count;
    const Time now = job.now;
    const Catalog::Slot* slots = job.catalog->slots();
    const auto pose_slowly = [&](std::size_t i) {
        const Sprite& sprite = *block.sprites[i];
        block.cels[i] = cel_at(job.catalog->resident(sprite.sheet), Access::state(sprite.playback), now);
        addresses[i] = &block.cels[i];
    };
    const std::ptrdiff_t ahead = block.lookahead;
    std::size_t at = 0;
    for (; at + 4 <= count; at += 4) {
        for (std::size_t i = at; i < at + 4; ++i) {
            __builtin_prefetch(block.sprites[i] + ahead, 0, 2);
        }
        for (unsigned left = pose_four(&block.sprites[at], slots, now, &addresses[at]) ^ 0b1111; left != 0;
             left &= left - 1)
            [[unlikely]] {
                pose_slowly(at + std::countr_zero(left));
            }
    }
    for (; at < count; ++at) {
        pose_slowly(at);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) {
        block.cels[i] = *addresses[i];
    }
}

struct AxisLanes {
    __m256 first, last, first_uv, last_uv;
    unsigned seen;
};

struct AxisInput {
    __m256 position, scale, pivot, atlas, low, high;
};

struct AxisView {
    __m256 zoom, fraction, whole, start, end;
};

FLIPBOOK_AVX2 inline AxisView axis_view(float zoom, float fraction, float whole, int clip_start, int clip_length) {
    return {_mm256_set1_ps(zoom), _mm256_set1_ps(fraction), _mm256_set1_ps(whole),
            _mm256_set1_ps(static_cast<float>(clip_start) - whole),
            _mm256_set1_ps(static_cast<float>(clip_start + clip_length) - whole)};
}

FLIPBOOK_AVX2 inline __m256 pixel_from(__m256 edge) {
    return _mm256_ceil_ps(edge - 0.5F);
}

/// The sums of `place_axis` in place.cpp.
FLIPBOOK_AVX2 inline AxisLanes place_axis(const AxisView& axis, __m256 may_snap, const AxisInput& in) {
    const __m256 texel = in.scale * axis.zoom;
    const __m256 snaps = _mm256_and_ps(may_snap, _mm256_cmp_ps(texel, _mm256_floor_ps(texel), _CMP_EQ_OQ));
    const __m256 exact = (in.position - in.pivot * in.scale) * axis.zoom + axis.fraction;
    __m256 origin = pixel_from(exact);
    __m256 from = origin + in.low * texel;
    __m256 to = origin + in.high * texel;
    if (bits_of(snaps) != 0xFF) {
        origin = _mm256_blendv_ps(exact, origin, snaps);
        from =
            _mm256_blendv_ps((in.position + (in.low - in.pivot) * in.scale) * axis.zoom + axis.fraction, from, snaps);
        to = _mm256_blendv_ps((in.position + (in.high - in.pivot) * in.scale) * axis.zoom + axis.fraction, to, snaps);
    }

    const __m256 first = _mm256_max_ps(axis.start, pixel_from(_mm256_min_ps(to, from)));
    const __m256 last = _mm256_min_ps(axis.end, pixel_from(_mm256_max_ps(to, from)));
    const __m256 sound = _mm256_cmp_ps(from + to, origin * 0.0F, _CMP_ORD_Q);
    const __m256 step = 1.0F / texel;
    return {first + axis.whole, last + axis.whole, (first - origin) * step + in.atlas,
            (last - origin) * step + in.atlas, bits_of(_mm256_and_ps(sound, _mm256_cmp_ps(first, last, _CMP_LT_OQ)))};
}

FLIPBOOK_AVX2 inline void store_pair(Shape* shapes, __m256 corners, __m256 uv) {
    _mm256_store_ps(shapes[0].corners.data(), _mm256_permute2f128_ps(corners, uv, 0x20));
    _mm256_store_ps(shapes[4].corners.data(), _mm256_permute2f128_ps(corners, uv, 0x31));
}

FLIPBOOK_AVX2 void place_avx2(const Job& job, Block& block) {
    const View& view = job.view;
    const Rect clip = job.target.clip;
    const AxisView across = axis_view(view.x_axis.x, view.fraction.x, view.whole.x, clip.x, clip.width);
    const AxisView down = axis_view(view.y_axis.y, view.fraction.y, view.whole.y, clip.y, clip.height);
    const __m256 may_snap = _mm256_castsi256_ps(_mm256_set1_epi32(job.snaps_whole_scales() ? -1 : 0));
    const std::size_t box = job.box_index();
    const std::size_t vector_count = job.cull && job.on_pixels() ? block.count - block.count % lanes : 0;
    for (std::size_t at = 0; at < vector_count; at += lanes) {
        for (std::size_t pair = at; pair < at + lanes; pair += 2) {
            __builtin_prefetch(block.destination + pair * sizeof(Shape), 1, 2);
        }
        const Sprite* const* sprites = &block.sprites[at];
        const Cel* const* cels = &block.cels[at];
        const auto [x, y, scale_x, scale_y] = columns_at([&](std::size_t i) { return &sprites[i]->position.x; });
        const auto [pivot_x, pivot_y, atlas_x, atlas_y] =
            columns_at([&](std::size_t i) { return cels[i]->anchors.data(); });
        const auto [left, top, right, bottom] = columns_at([&](std::size_t i) { return cels[i]->boxes[box].data(); });
        const AxisLanes h = place_axis(across, may_snap, {x, scale_x, pivot_x, atlas_x, left, right});
        const AxisLanes v = place_axis(down, may_snap, {y, scale_y, pivot_y, atlas_y, top, bottom});
        const Four corners = transposed({h.first, v.first, h.last, v.last});
        const Four uv = transposed({h.first_uv, v.first_uv, h.last_uv, v.last_uv});
        store_pair(&block.shapes[at], corners.a, uv.a);
        store_pair(&block.shapes[at + 1], corners.b, uv.b);
        store_pair(&block.shapes[at + 2], corners.c, uv.c);
        store_pair(&block.shapes[at + 3], corners.d, uv.d);
        static_assert(Block::dropped == 0 && Block::on_pixels == 1);
        // Spreads bit n to the bottom of byte n.
        const std::uint64_t spread = (std::uint64_t{h.seen & v.seen} * 0x0101010101010101) & 0x8040201008040201;
        const std::uint64_t states = (spread + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101;
        std::memcpy(&block.states[at], &states, sizeof states);
    }
    for (std::size_t i = job.has_rotated ? 0 : vector_count; i < block.count; ++i) {
        if (i >= vector_count || block.sprites[i]->rotation != 0) {
            place_one(job, block, i);
        }
    }
}

FLIPBOOK_AVX2 inline __m256i four_words(const Word* words) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
}

FLIPBOOK_AVX2 inline __m256i rows_of(const Word* left, const Word* right, int shift) {
    return _mm256_or_si256(_mm256_srlv_epi64(four_words(left), _mm256_set1_epi64x(shift)),
                           _mm256_sllv_epi64(four_words(right), _mm256_set1_epi64x(word_bits - shift)));
}

FLIPBOOK_AVX2 StripHit find_open_avx2(const StripMask& mask, const Word* open) {
    __m256i columns = _mm256_setzero_si256();
    // The low half of each lane counts rows up and the high half down, so one maximum finds both ends.
    constexpr long long top = 1LL << 30;
    constexpr long long next = 1 - (1LL << 32);
    constexpr long long first = 1 + (top << 32);
    __m256i numbers = _mm256_setr_epi64x(first, first + next, first + 2 * next, first + 3 * next);
    __m256i ends = _mm256_setzero_si256();
    for (int row = 0; row < mask.rows; row += 4) {
        const __m256i seen =
            _mm256_and_si256(rows_of(mask.left + row, mask.right + row, mask.shift), four_words(open + row));
        columns = _mm256_or_si256(columns, seen);
        ends = _mm256_max_epi32(ends, _mm256_andnot_si256(_mm256_cmpeq_epi64(seen, _mm256_setzero_si256()), numbers));
        numbers = _mm256_add_epi64(numbers, _mm256_set1_epi64x(4 * next));
    }
    const __m128i merged = _mm_or_si128(_mm256_castsi256_si128(columns), _mm256_extracti128_si256(columns, 1));
    __m128i most = _mm_max_epi32(_mm256_castsi256_si128(ends), _mm256_extracti128_si256(ends, 1));
    most = _mm_max_epi32(most, _mm_unpackhi_epi64(most, most));
    return {static_cast<Word>(_mm_cvtsi128_si64(merged) | _mm_extract_epi64(merged, 1)),
            static_cast<int>(top - _mm_extract_epi32(most, 1)), _mm_cvtsi128_si32(most)};
}

FLIPBOOK_AVX2 void close_pixels_avx2(const StripMask& mask, Word* open) {
    const auto [left, right, shift, rows] = mask;
    for (int row = 0; row < rows; row += 4) {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(open + row),
                            _mm256_andnot_si256(rows_of(left + row, right + row, shift), four_words(open + row)));
    }
}

FLIPBOOK_AVX2 std::byte* write_shapes_avx2(const Block& block, std::byte* end) {
    if (std::memchr(block.states.data(), Block::dropped, block.count) == nullptr) {
        return static_cast<std::byte*>(
            std::memcpy(end - block.count * sizeof(Shape), block.shapes.data(), block.count * sizeof(Shape)));
    }
    for (std::size_t i = block.count; i-- > 0;) {
        // A dropped shape is written too, and then overwritten: there is room, and no branch to miss.
        _mm256_storeu_ps(reinterpret_cast<float*>(end - sizeof(Shape)), _mm256_load_ps(block.shapes[i].corners.data()));
        end -= block.states[i] != Block::dropped ? sizeof(Shape) : 0;
    }
    return end;
}

} // namespace

const Kernels* avx2_kernels() {
    static constexpr Kernels kernels{cull_avx2,      pose_avx2,         place_avx2,
                                     find_open_avx2, close_pixels_avx2, write_shapes_avx2};
    __builtin_cpu_init();
    const bool able =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    return able ? &kernels : nullptr;
}

} // namespace flipbook::detail

#else

const flipbook::detail::Kernels* flipbook::detail::avx2_kernels() {
    return nullptr;
}

#endif
