#include "render/crowd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/crowd/kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/keys-inl.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

struct PointLanes {
    Floats x, y, z;
};

/// With a z of 0.
HWY_INLINE PointLanes load_pairs(const Vec2* first) {
    const FloatTag d;
    const Floats front = hn::LoadU(d, reinterpret_cast<const float*>(first));
    const Floats back = hn::LoadU(d, reinterpret_cast<const float*>(first) + lanes);
    return {hn::ConcatEven(d, back, front), hn::ConcatOdd(d, back, front), floats(0)};
}

HWY_INLINE PointLanes load_points(const SpherePage& spheres, std::size_t row) {
    const PointLanes at = load_pairs(spheres.positions + row);
    return {at.x, at.y, spheres.z == nullptr ? at.z : hn::LoadU(FloatTag(), spheres.z + row)};
}

HWY_INLINE LaneMask within_reach(Floats value, float low, float high, Floats reach) {
    return lanes_where(hn::And(floats(low) - value <= reach, value - floats(high) <= reach));
}

std::size_t scan_spheres_lanes(const SpherePage& given_spheres, const WorldRegion& region, std::uint32_t* indices) {
    // Copies, which the compiler can keep in registers.
    const SpherePage spheres = given_spheres;
    const auto [low, high] = region.box;
    const float margin = region.margin;
    std::size_t count = 0;
    std::uint32_t row = 0;
    for (; row + lanes <= spheres.count; row += lanes) {
        const PointLanes at = load_points(spheres, row);
        Floats reach = hn::LoadU(FloatTag(), spheres.reaches + row);
        if (margin != 0) {
            const PointLanes scale = load_pairs(spheres.scales + row);
            reach = reach + floats(margin) * hn::Max(hn::Abs(scale.x), hn::Abs(scale.y));
        }
        const LaneMask touching =
            hn::And(hn::And(within_reach(at.x, low[0], high[0], reach), within_reach(at.y, low[1], high[1], reach)),
                    within_reach(at.z, low[2], high[2], reach));
        for (unsigned left = lane_bits(touching); left != 0; left &= left - 1) {
            indices[count++] = spheres.first + row + std::countr_zero(left);
        }
    }
    for (; row < spheres.count; ++row) {
        if (spheres[row].touches(region)) {
            indices[count++] = spheres.first + row;
        }
    }
    return count;
}

KeyRange write_depth_keys_lanes(const SpherePage& given_spheres, const Vec3& given_axis, DepthKey* keys) {
    const SpherePage spheres = given_spheres;
    const Vec3 axis = given_axis;
    LaneRange lane_range;
    std::size_t row = 0;
    for (; row + lanes <= spheres.count; row += lanes) {
        const PointLanes at = load_points(spheres, row);
        const Floats nearness = dot_lanes(axis, at.x, at.y, at.z);
        const Ints lane_keys = depth_keys_of(hn::IfThenZeroElse(hn::IsNaN(nearness), nearness));
        lane_range.include(hn::FirstN(IntTag(), lanes), lane_keys);
        hn::StoreU(lane_keys, IntTag(), keys + row);
    }
    KeyRange range = lane_range.merged();
    for (; row < spheres.count; ++row) {
        keys[row] = depth_key_along(axis, spheres.at(row));
        range.include(keys[row]);
    }
    return range;
}

template <bool compares>
HWY_INLINE CopiedFloats copy_lines(const float* from, std::size_t count, float* to, float* also_to) {
    constexpr std::size_t line = cache_line_bytes / sizeof(float);
    constexpr std::size_t part_count = line / lanes;
    constexpr std::size_t ahead = 32 * line;
    const IntTag d;
    const Ints exponent = ints(0x7F800000);
    Ints highest = hn::Zero(d);
    Ints difference = hn::Zero(d);
    CopiedFloats copied;
    const auto copy_plainly = [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            copied.are_finite = copied.are_finite && std::isfinite(from[i]);
            copied.differ = copied.differ || (compares && !same_bits(std::abs(from[i]), std::abs(to[i])));
        }
        std::copy(from + begin, from + end, to + begin);
        if (also_to != nullptr) {
            std::copy(from + begin, from + end, also_to + begin);
        }
    };
    std::size_t index = std::min(count, (line - reinterpret_cast<std::uintptr_t>(to) / sizeof(float) % line) % line);
    copy_plainly(0, index);
    for (; index + line <= count; index += line) {
        hwy::Prefetch(from + std::min(index + ahead, count));
        // Not a std::array, whose constructor GCC compiles for the baseline instruction set.
        Floats parts[part_count];
        for (std::size_t i = 0; i < part_count; ++i) {
            parts[i] = hn::LoadU(FloatTag(), from + index + i * lanes);
            highest = hn::Max(highest, as_ints(parts[i]) & exponent);
            if constexpr (compares) {
                difference = difference | (as_ints(parts[i]) ^ as_ints(hn::Load(FloatTag(), to + index + i * lanes)));
            }
        }
        // Only the second copy bypasses the cache. If both do, and they lie at the same place in their pages, some AMD
        // CPUs take five times as long.
        hwy::Prefetch(to + std::min(index + ahead, count));
        for (std::size_t i = 0; i < part_count; ++i) {
            hn::Store(parts[i], FloatTag(), to + index + i * lanes);
        }
        for (std::size_t i = 0; also_to != nullptr && i < part_count; ++i) {
            hn::Stream(parts[i], FloatTag(), also_to + index + i * lanes);
        }
    }
    hwy::FlushStream();
    copy_plainly(index, count);
    return {copied.are_finite && hn::AllTrue(d, highest < exponent),
            copied.differ || !hn::AllTrue(d, hn::ShiftLeft<1>(difference) == hn::Zero(d))};
}

CopiedFloats copy_floats_lanes(const float* from, std::size_t count, float* to, float* also_to, Compare compare) {
    return compare == Compare::magnitudes ? copy_lines<true>(from, count, to, also_to)
                                          : copy_lines<false>(from, count, to, also_to);
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(scan_spheres_lanes);
HWY_EXPORT(write_depth_keys_lanes);
HWY_EXPORT(copy_floats_lanes);

std::size_t scan_spheres(const SpherePage& spheres, const WorldRegion& region, std::uint32_t* indices) {
    return HWY_DYNAMIC_DISPATCH(scan_spheres_lanes)(spheres, region, indices);
}

KeyRange write_depth_keys(const SpherePage& spheres, const Vec3& axis, DepthKey* keys) {
    return HWY_DYNAMIC_DISPATCH(write_depth_keys_lanes)(spheres, axis, keys);
}

CopiedFloats copy_floats(const float* from, std::size_t count, float* to, float* also_to, Compare compare) {
    return HWY_DYNAMIC_DISPATCH(copy_floats_lanes)(from, count, to, also_to, compare);
}

} // namespace flipbook::detail
#endif
