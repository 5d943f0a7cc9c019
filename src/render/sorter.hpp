#pragma once

#include "base/memory.hpp"
#include "render/workers.hpp"

#include <flipbook/draw_options.hpp>
#include <flipbook/sprite.hpp>

#include <bit>
#include <cstring>
#include <limits>

namespace flipbook::detail {

/// Grows with nearness to the viewer, within a layer.
using DepthKey = std::int32_t;

inline DepthKey depth_key(float nearness) {
    // Adding 0 turns -0 into +0, so that the two tie.
    const auto bits = std::bit_cast<DepthKey>(nearness + 0.0F);
    return bits < 0 ? bits ^ std::numeric_limits<DepthKey>::max() : bits;
}

/// For a sprite in the plane, where `Sort::depth` tells nothing apart.
inline DepthKey depth_key(float y, Sort sort) {
    return sort == Sort::y ? depth_key(y) : sort == Sort::y_up ? depth_key(-y) : 0;
}

struct KeyRange {
    std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest = std::numeric_limits<std::int32_t>::min();

    void include(std::int32_t key) { include({key, key}); }
    void include(KeyRange other) { *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)}; }
    [[nodiscard]] bool varies() const { return lowest < highest; }
    /// How many bits tell its keys apart.
    [[nodiscard]] int bits() const {
        return static_cast<int>(
            std::bit_width(static_cast<std::uint32_t>(highest) - static_cast<std::uint32_t>(lowest)));
    }
    bool operator==(const KeyRange&) const = default;
};

struct SortRanges {
    KeyRange depth_keys{};
    KeyRange layers{};

    void include(const SortRanges& other) {
        depth_keys.include(other.depth_keys);
        layers.include(other.layers);
    }
    [[nodiscard]] bool need_sorting() const { return depth_keys.varies() || layers.varies(); }
};

/// The sort keys of a draw, with a row for each sprite that is kept.
struct KeyColumns {
    /// Not written with `Sort::layer`.
    DepthKey* depth_keys = nullptr;
    std::int16_t* layers = nullptr;

    [[nodiscard]] KeyColumns from_row(std::size_t row) const { return {depth_keys + row, layers + row}; }
    /// The rows may overlap.
    void move_rows(std::size_t count, const KeyColumns& to, Sort sort) const {
        std::memmove(to.layers, layers, count * sizeof *layers);
        std::memmove(to.depth_keys, depth_keys, sort == Sort::layer ? 0 : count * sizeof *depth_keys);
    }
};

/// A stable radix sort by layer and then by depth key, back to front. It moves only indices.
class Sorter {
public:
    explicit Sorter(Workers& workers) : workers_(workers) {}

    /// Makes room for the keys of `count` rows, and loses those it held. A caller may lend the room for the depth
    /// keys, and give the same to `sort` as its `out`.
    void reserve(std::size_t count, std::uint32_t* lent = nullptr);
    [[nodiscard]] KeyColumns keys() const { return {depth_keys_, layers_}; }

    /// Writes the row numbers in order to `out`, from start to end and without reading it, or if that is null,
    /// to room of its own. Returns where they are. The ranges must hold every key, and `need_sorting`.
    const std::uint32_t* sort(std::size_t count, const SortRanges& ranges, std::uint32_t* out = nullptr);

private:
    void sort_by_depth(std::size_t count, KeyRange range, std::uint32_t* out);
    /// `order` is null for rows in their own order.
    const std::uint32_t* sort_by_layer(std::size_t count, KeyRange range, const std::uint32_t* order);

    Workers& workers_;
    std::size_t capacity_ = 0;
    DepthKey* depth_keys_ = nullptr;
    std::int16_t* layers_ = nullptr;
    Scratch<DepthKey> key_room_;
    Scratch<std::int16_t> layer_room_;
    /// Pairs of a key and a row; or two lists of rows.
    Scratch<std::uint32_t> pair_room_;
    /// Only as much of it as the largest bucket needs is ever touched.
    Scratch<std::uint32_t> bucket_room_;
    Scratch<std::uint32_t> counter_room_;
    Scratch<std::uint16_t> bucket_number_room_;
};

} // namespace flipbook::detail
