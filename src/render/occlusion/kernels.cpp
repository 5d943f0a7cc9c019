#include "render/occlusion/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/occlusion/kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/array/cull-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

/// The first cell whose centre is at or past `edge`.
HWY_INLINE Floats cell_from(Floats edge) {
    return hn::Ceil(edge - floats(0.5F));
}

HWY_INLINE Floats floats_of(Ints whole) {
    return hn::ConvertTo(FloatTag(), whole);
}

// The two halves of a `FrameEntry`.
struct FrameTrimLanes {
    static constexpr std::size_t offset = 0;
    Ints pivot_x, pivot_y, trim_corner, trim_size;
};
struct FrameAtlasLanes {
    static constexpr std::size_t offset = offsetof(FrameEntry, frame_size);
    Ints frame_size, atlas_corner, page_and_levels, level_stride;
};

struct GridAxis {
    float origin, zoom, fraction, whole;
    int clip_start, clip_length;
};

struct SpriteAxis {
    Ints position, scale, pivot;
    Ints trim_start, trim_length, frame_length;
};

struct PlacedAxis {
    Ints first, last, first_texel;
    LaneMask seen, mipmapped;
};

/// The sums of shaders/lib/snapping.glsl, in the same order.
HWY_INLINE PlacedAxis place_axis(const CellGrid& grid, const GridAxis& axis, const SpriteAxis& in) {
    const Floats at = as_floats(in.position) - floats(axis.origin);
    const Floats scale = as_floats(in.scale);
    const Floats pivot = as_floats(in.pivot);
    const Floats zoom = floats(axis.zoom);
    const Floats fraction = floats(axis.fraction);
    const Floats reach = floats(grid.filter_reach);
    const Floats low = hn::Max(floats_of(in.trim_start) - reach, floats(0));
    const Floats high = hn::Min(floats_of(in.trim_start + in.trim_length) + reach, floats_of(in.frame_length));
    const Floats texel = scale * zoom;
    const auto snaps = hn::And(texel == hn::Floor(texel), floats(grid.snaps_whole_scales ? 1 : 0) > floats(0));
    const Floats unsnapped = (at - pivot * scale) * zoom + fraction;
    const Floats rounded =
        grid.snaps_positions ? hn::Floor(at * zoom + fraction + floats(snap_rounding)) - pivot * texel : unsnapped;
    const Floats start = hn::IfThenElse(snaps, cell_from(rounded), unsnapped);
    const auto edge_at = [&](Floats corner) {
        const Floats point = (at + (corner - pivot) * scale) * zoom + fraction;
        return hn::IfThenElse(snaps, start + corner * texel,
                              grid.snaps_positions ? hn::Floor(point + floats(snap_rounding)) : point);
    };
    const Floats from = edge_at(low);
    const Floats to = edge_at(high);

    const Floats spread = floats(grid.quads_fit_cells ? 0 : grid.sample_spread + sampling_slack);
    const Floats first =
        hn::Max(cell_from(hn::Min(from, to) - spread), floats(static_cast<float>(axis.clip_start) - axis.whole));
    const Floats last = hn::Min(cell_from(hn::Max(from, to) + spread),
                                floats(static_cast<float>(axis.clip_start + axis.clip_length) - axis.whole));
    const Floats step = floats(1) / texel;
    const auto sound = hn::AndNot(hn::IsNaN(from + to), hn::And(hn::IsFinite(start), hn::IsFinite(step)));
    const auto in_grid = [&](Floats cell) { return hn::ConvertTo(IntTag(), cell + floats(axis.whole)); };
    return {in_grid(first), in_grid(last), as_ints((first - start) * step), lanes_where(hn::And(sound, first < last)),
            lanes_where(hn::Abs(texel) < floats(grid.smallest_texel))};
}

void place_upright_lanes(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block) {
    const GridAxis across{grid.origin.x, grid.zoom.x, grid.fraction.x, grid.whole.x, grid.clip.x, grid.clip.width};
    const GridAxis down{grid.origin.y, grid.zoom.y, grid.fraction.y, grid.whole.y, grid.clip.y, grid.clip.height};
    for (std::size_t first = 0; first < block.count; first += lanes) {
        const auto index_of = [&](int lane) { return std::min(first + lane, block.count - 1); };
        const auto sprite_of = [&](int lane) { return block.sprites[index_of(lane)]; };
        const auto frame_of = [&](int lane) { return &frames[block.frames[index_of(lane)]]; };
        const auto sprite = load_fields<PlacementLanes>(sprite_of);
        const auto front = load_fields<FrameTrimLanes>(frame_of);
        const auto back = load_fields<FrameAtlasLanes>(frame_of);
        const PlacedAxis x = place_axis(grid, across,
                                        {sprite.x, sprite.scale_x, front.pivot_x, low_halves(front.trim_corner),
                                         low_halves(front.trim_size), low_halves(back.frame_size)});
        const PlacedAxis y =
            place_axis(grid, down,
                       {sprite.y, as_ints(as_floats(sprite.scale_y) * floats(grid.y_sign)), front.pivot_y,
                        high_halves(front.trim_corner), high_halves(front.trim_size), high_halves(back.frame_size)});
        store_records({x.first, y.first, x.last, y.last}, {x.first_texel, y.first_texel, ints(0), ints(0)},
                      &block.shapes[first]);
        const LaneMask rotated = (load_fields<AppearanceLanes>(sprite_of).rotation & ints(0x7FFFFFFF)) > ints(0);
        const LaneMask loose = hn::Or(rotated, hn::Or(x.mipmapped, y.mipmapped));
        const Ints state = hn::IfThenElse(loose, ints(Block::loose),
                                          hn::IfThenElseZero(hn::And(x.seen, y.seen), ints(Block::upright)));
        const hn::Rebind<std::uint8_t, IntTag> bytes;
        hn::StoreU(hn::DemoteTo(bytes, hn::IfThenZeroElse(front.trim_size == ints(0), state)), bytes,
                   reinterpret_cast<std::uint8_t*>(&block.states[first]));
    }
}

// A lane is a row of a strip.
using RowTag = hn::Repartition<Word, IntTag>;
using Rows = hn::Vec<RowTag>;
constexpr int rows_a_vector = static_cast<int>(hn::MaxLanes(RowTag()));
static_assert(rows_a_vector <= spare_rows + 1);

HWY_INLINE Rows rows_of(const StripMask& mask, int row) {
    // Two steps, because a shift by 64 is undefined.
    const Rows right =
        hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(RowTag(), mask.right + row)), word_bits - 1 - mask.shift);
    return hn::ShiftRightSame(hn::LoadU(RowTag(), mask.left + row), mask.shift) | right;
}

StripHit find_open_lanes(const StripMask& mask, const Word* open) {
    const RowTag d;
    // The low half of each lane counts rows up and the high half down, so one maximum finds both ends.
    constexpr Word top = Word{1} << 30;
    constexpr Word next = Word{1} - (Word{1} << 32);
    constexpr Word start = 1 + (top << 32);
    alignas(32) static constexpr std::array<Word, 4> first_numbers{start, start + next, start + 2 * next,
                                                                   start + 3 * next};
    Rows numbers = hn::Load(d, first_numbers.data());
    Rows columns = hn::Zero(d);
    Ints ends = ints(0);
    for (int row = 0; row < mask.rows; row += rows_a_vector) {
        const Rows seen = rows_of(mask, row) & hn::LoadU(d, open + row);
        columns |= seen;
        ends = hn::Max(ends, as_ints(hn::IfThenZeroElse(seen == hn::Zero(d), numbers)));
        numbers += hn::Set(d, rows_a_vector * next);
    }
    alignas(32) std::array<Word, rows_a_vector> lane_columns{};
    hn::Store(columns, d, lane_columns.data());
    LaneArray lane_ends{};
    lane_ends.set(ends);
    StripHit hit{0, static_cast<int>(top), 0};
    for (std::size_t lane = 0; lane < lane_columns.size(); ++lane) {
        hit = {hit.columns | lane_columns[lane],
               std::min(hit.first_row, static_cast<int>(top) - lane_ends[2 * lane + 1]),
               std::max(hit.end_row, lane_ends[2 * lane])};
    }
    return hit;
}

void close_pixels_lanes(const StripMask& given, Word* open) {
    const StripMask mask = given; // A copy, which the stores cannot be changing.
    for (int row = 0; row < mask.rows; row += rows_a_vector) {
        hn::StoreU(hn::AndNot(rows_of(mask, row), hn::LoadU(RowTag(), open + row)), RowTag(), open + row);
    }
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(place_upright_lanes);
HWY_EXPORT(find_open_lanes);
HWY_EXPORT(close_pixels_lanes);

void place_upright(const CellGrid& grid, std::span<const FrameEntry> frames, Block& block) {
    HWY_DYNAMIC_DISPATCH(place_upright_lanes)(grid, frames, block);
}

StripHit find_open(const StripMask& mask, const Word* open) {
    return HWY_DYNAMIC_DISPATCH(find_open_lanes)(mask, open);
}

void close_pixels(const StripMask& mask, Word* open) {
    HWY_DYNAMIC_DISPATCH(close_pixels_lanes)(mask, open);
}

} // namespace flipbook::detail
#endif
