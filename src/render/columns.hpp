#pragma once

#include "base/memory.hpp"
#include "render/draw_job.hpp"

#include <bitset>
#include <tuple>

namespace flipbook::detail {

// The optional attributes of a sprite. Each is a column, which arrays and crowds send only while it is in use.
// To add one, give it a field in `SpriteExtras`, a struct and a place in `ColumnTable` here, and read `NAME_of(row)`
// in a shader.
//
// A column's struct has its `name` and `glsl_type`; `pack`, which gives its row of 4, 8 or 16 bytes; `unpack`, the
// reverse; and `is_shaded`, which says whether a draw's shader reads it. Its default is `pack({}, 0)`.

struct Attributes {
    float z = 0;
    SpriteExtras extras{};
};

struct ZColumn {
    static constexpr std::string_view name = "z", glsl_type = "float";
    /// Adding 0 turns -0 into the default.
    static float pack(const SpriteExtras& /*extras*/, float z) { return z + 0.0F; }
    static void unpack(float row, Attributes& to) { to.z = row; }
    static bool is_shaded(const DrawJob& job) { return job.space != nullptr; }
};

struct SortYColumn {
    static constexpr std::string_view name = "sort_y", glsl_type = "float";
    /// Infinity stands for none.
    static float pack(const SpriteExtras& extras, float /*z*/) { return sorting_y(extras, HUGE_VALF); }
    static void unpack(float row, Attributes& to) {
        to.extras.sort_y = std::isfinite(row) ? std::optional(row) : std::nullopt;
    }
    /// Otherwise the CPU sorts.
    static bool is_shaded(const DrawJob& job) { return job.orders_by_depth(); }
};

struct CropColumn {
    static constexpr std::string_view name = "crop", glsl_type = "vec4";
    static Crop pack(const SpriteExtras& extras, float /*z*/) {
        // An edge that is NaN fails the comparison, and so crops nothing.
        const auto near_edge = [](float at) { return at > -Crop::beyond ? std::min(at, Crop::beyond) : -Crop::beyond; };
        const Crop& crop = extras.crop;
        return {near_edge(crop.left), near_edge(crop.top), -near_edge(-crop.right), -near_edge(-crop.bottom)};
    }
    static void unpack(const Crop& row, Attributes& to) { to.extras.crop = row; }
    static bool is_shaded(const DrawJob& /*job*/) { return true; }
};

struct PaletteColumn {
    static constexpr std::string_view name = "palette", glsl_type = "uvec2";
    static PaletteId pack(const SpriteExtras& extras, float /*z*/) { return extras.palette; }
    static void unpack(PaletteId row, Attributes& to) { to.extras.palette = row; }
    static bool is_shaded(const DrawJob& /*job*/) { return true; }
};

struct ShaderDataColumn {
    static constexpr std::string_view name = "shader_data", glsl_type = "vec4";
    static std::array<float, 4> pack(const SpriteExtras& extras, float /*z*/) { return extras.data; }
    static void unpack(const std::array<float, 4>& row, Attributes& to) { to.extras.data = row; }
    static bool is_shaded(const DrawJob& job) { return job.has_custom_shader(); }
};

struct JointsColumn {
    static constexpr std::string_view name = "joints", glsl_type = "vec4";
    static std::array<float, 4> pack(const SpriteExtras& extras, float /*z*/) { return extras.joints; }
    static void unpack(const std::array<float, 4>& row, Attributes& to) { to.extras.joints = row; }
    static bool is_shaded(const DrawJob& job) { return job.options.facing == Facing::plane; }
};

/// Where a sprite's `MotionRecord` is. It is no attribute: only a crowd has it, and fills it in itself.
struct MotionColumn {
    static constexpr std::string_view name = "motion", glsl_type = "uint";
    static std::uint32_t pack(const SpriteExtras& /*extras*/, float /*z*/) { return 0; }
    static void unpack(std::uint32_t /*row*/, Attributes& /*to*/) {}
    static bool is_shaded(const DrawJob& job) { return job.has_motions; }
};

using ColumnTable =
    std::tuple<ZColumn, SortYColumn, CropColumn, PaletteColumn, ShaderDataColumn, JointsColumn, MotionColumn>;

constexpr std::size_t column_count = std::tuple_size_v<ColumnTable>;
using ColumnSet = std::bitset<column_count>;
/// The texel at which each column starts; nothing for one that is not there.
using ColumnStarts = std::array<std::optional<std::size_t>, column_count>;

template <class Column> using RowOf = decltype(Column::pack({}, 0));

/// Calls `visit(column, index)` for each.
template <class Visit> constexpr void for_each_column(Visit visit) {
    std::size_t index = 0;
    std::apply([&](auto... columns) { (visit(columns, index++), ...); }, ColumnTable{});
}

template <class Wanted> constexpr std::size_t column_index() {
    std::size_t found = 0;
    for_each_column(
        [&]<class Column>(Column, std::size_t index) { found = std::is_same_v<Column, Wanted> ? index : found; });
    return found;
}

template <class Column> constexpr ColumnSet column_set() {
    return {1ULL << column_index<Column>()};
}

/// Those in which the attributes differ from the default.
inline ColumnSet columns_used_by(const SpriteExtras& extras, float z) {
    unsigned used = 0;
    for_each_column([&](auto column, std::size_t index) {
        used |= same_bits(column.pack(extras, z), column.pack({}, 0)) ? 0U : 1U << index;
    });
    return used;
}

inline ColumnSet columns_shaded_by(const DrawJob& job) {
    unsigned shaded = 0;
    for_each_column([&](auto column, std::size_t index) { shaded |= column.is_shaded(job) ? 1U << index : 0U; });
    return shaded;
}

/// Lays the columns out one after another from texel `first`, with `rows` in each. Returns the texel after the last.
inline std::size_t lay_out_columns(ColumnSet columns, std::size_t rows, std::size_t first, ColumnStarts& starts) {
    for_each_column([&]<class Column>(Column, std::size_t index) {
        starts[index] = columns[index] ? std::optional(first) : std::nullopt;
        first += columns[index] ? texels_for(rows * sizeof(RowOf<Column>)) : 0;
    });
    return first;
}

} // namespace flipbook::detail
