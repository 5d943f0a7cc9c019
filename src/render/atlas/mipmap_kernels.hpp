#pragma once

#include <flipbook/image.hpp>

#include <array>
#include <span>

namespace flipbook::detail {

/// Red, green and blue, each times alpha, and then alpha.
using WeightedColor = std::array<float, 4>;

/// How much three neighbouring source pixels count in one pixel of the next mipmap level.
struct MipTaps {
    int first = 0;
    std::array<float, 3> weights{};
};

void add_weighted_row(std::span<const Color> row, float weight, WeightedColor* sums);
/// Writes one straight-alpha colour for each of `columns`.
void average_columns(const WeightedColor* sums, std::span<const MipTaps> columns, Color* out);

} // namespace flipbook::detail
