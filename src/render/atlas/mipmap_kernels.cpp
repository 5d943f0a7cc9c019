#include "render/atlas/mipmap_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/atlas/mipmap_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A vector is one pixel's four channels.
using Channels = hn::Full128<float>;
using WholeChannels = hn::Rebind<std::int32_t, Channels>;
using ByteChannels = hn::Rebind<std::uint8_t, Channels>;

void add_weighted_row_lanes(std::span<const Color> row, float weight, WeightedColor* sums) {
    const Channels d;
    const auto is_color = hn::FirstN(d, 3);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const auto bytes = hn::LoadU(ByteChannels(), reinterpret_cast<const std::uint8_t*>(&row[i]));
        const auto color = hn::ConvertTo(d, hn::PromoteTo(WholeChannels(), bytes));
        const auto share = hn::Broadcast<3>(color) * hn::Set(d, weight);
        hn::StoreU(hn::LoadU(d, sums[i].data()) + hn::IfThenElse(is_color, color * share, share), d, sums[i].data());
    }
}

void average_columns_lanes(const WeightedColor* sums, std::span<const MipTaps> columns, Color* out) {
    const Channels d;
    const auto is_color = hn::FirstN(d, 3);
    for (const MipTaps& taps : columns) {
        const WeightedColor* first = sums + taps.first;
        const auto sum = hn::LoadU(d, first[0].data()) * hn::Set(d, taps.weights[0]) +
                         hn::LoadU(d, first[1].data()) * hn::Set(d, taps.weights[1]) +
                         hn::LoadU(d, first[2].data()) * hn::Set(d, taps.weights[2]);
        const auto alpha = hn::Max(hn::Broadcast<3>(sum), hn::Set(d, 1e-20F));
        const auto straight = hn::IfThenElse(is_color, sum / alpha, sum) + hn::Set(d, 0.5F);
        hn::StoreU(hn::DemoteTo(ByteChannels(), hn::ConvertTo(WholeChannels(), straight)), ByteChannels(),
                   reinterpret_cast<std::uint8_t*>(out++));
    }
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(add_weighted_row_lanes);
HWY_EXPORT(average_columns_lanes);

void add_weighted_row(std::span<const Color> row, float weight, WeightedColor* sums) {
    HWY_DYNAMIC_DISPATCH(add_weighted_row_lanes)(row, weight, sums);
}

void average_columns(const WeightedColor* sums, std::span<const MipTaps> columns, Color* out) {
    HWY_DYNAMIC_DISPATCH(average_columns_lanes)(sums, columns, out);
}

} // namespace flipbook::detail
#endif
