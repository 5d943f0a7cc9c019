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

HWY_INLINE PointLanes load_points(const BoundingSpheres& spheres, std::size_t first) {
    const FloatTag d;
    const auto* pairs = reinterpret_cast<const float*>(spheres.positions.data() + first);
    const Floats front = hn::LoadU(d, pairs);
    const Floats back = hn::LoadU(d, pairs + lanes);
    return {hn::ConcatEven(d, back, front), hn::ConcatOdd(d, back, front),
            spheres.z.empty() ? floats(0) : hn::LoadU(d, spheres.z.data() + first)};
}

HWY_INLINE LaneMask within_reach(Floats value, float low, float high, Floats reach) {
    return lanes_where(hn::And(floats(low) - value <= reach, value - floats(high) <= reach));
}

std::size_t scan_spheres_lanes(const BoundingSpheres& given_spheres, const WorldBox& given_bounds,
                               std::uint32_t* indices) {
    // Copies, which the compiler can keep in registers.
    const BoundingSpheres spheres = given_spheres;
    const auto [low, high] = given_bounds;
    std::size_t count = 0;
    std::uint32_t index = 0;
    for (; index + lanes <= spheres.size(); index += lanes) {
        const PointLanes at = load_points(spheres, index);
        const Floats reach = hn::LoadU(FloatTag(), spheres.reaches.data() + index);
        const LaneMask touching =
            hn::And(hn::And(within_reach(at.x, low[0], high[0], reach), within_reach(at.y, low[1], high[1], reach)),
                    within_reach(at.z, low[2], high[2], reach));
        for (unsigned left = lane_bits(touching); left != 0; left &= left - 1) {
            indices[count++] = index + std::countr_zero(left);
        }
    }
    for (; index < spheres.size(); ++index) {
        if (spheres[index].touches(given_bounds)) {
            indices[count++] = index;
        }
    }
    return count;
}

KeyRange write_depth_keys_lanes(const BoundingSpheres& given_spheres, const Vec3& given_axis, DepthKey* keys) {
    const BoundingSpheres spheres = given_spheres;
    const Vec3 axis = given_axis;
    LaneRange lane_range;
    std::size_t index = 0;
    for (; index + lanes <= spheres.size(); index += lanes) {
        const PointLanes at = load_points(spheres, index);
        const Ints lane_keys = depth_keys_of(dot_lanes(axis, at.x, at.y, at.z));
        lane_range.include(hn::FirstN(IntTag(), lanes), lane_keys);
        hn::StoreU(lane_keys, IntTag(), keys + index);
    }
    KeyRange range = lane_range.merged();
    for (; index < spheres.size(); ++index) {
        keys[index] = depth_key(dot(axis, spheres.at(index)));
        range.include(keys[index]);
    }
    return range;
}

bool copy_floats_lanes(const float* from, std::size_t count, float* to, float* also_to) {
    constexpr std::size_t line = cache_line_bytes / sizeof(float);
    constexpr std::size_t part_count = line / lanes;
    constexpr std::size_t ahead = 32 * line;
    const IntTag d;
    const Ints exponent = ints(0x7F800000);
    Ints highest = hn::Zero(d);
    const auto copy_plainly = [&](std::size_t begin, std::size_t end) {
        std::copy(from + begin, from + end, to + begin);
        if (also_to != nullptr) {
            std::copy(from + begin, from + end, also_to + begin);
        }
        return std::all_of(from + begin, from + end, [](float value) { return std::isfinite(value); });
    };
    std::size_t index = std::min(count, (line - reinterpret_cast<std::uintptr_t>(to) / sizeof(float) % line) % line);
    const bool head_is_finite = copy_plainly(0, index);
    for (; index + line <= count; index += line) {
        hwy::Prefetch(from + std::min(index + ahead, count));
        // Not a std::array, whose constructor GCC compiles for the baseline instruction set.
        Floats parts[part_count];
        for (std::size_t i = 0; i < part_count; ++i) {
            parts[i] = hn::LoadU(FloatTag(), from + index + i * lanes);
            highest = hn::Max(highest, as_ints(parts[i]) & exponent);
        }
        if (also_to == nullptr) {
            hwy::Prefetch(to + std::min(index + ahead, count));
            for (std::size_t i = 0; i < part_count; ++i) {
                hn::Store(parts[i], FloatTag(), to + index + i * lanes);
            }
            continue;
        }
        // One whole line, and then the other.
        for (std::size_t i = 0; i < 2 * part_count; ++i) {
            hn::Stream(parts[i % part_count], FloatTag(),
                       (i < part_count ? to : also_to) + index + i % part_count * lanes);
        }
    }
    hwy::FlushStream();
    return copy_plainly(index, count) && head_is_finite && hn::AllTrue(d, highest < exponent);
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(scan_spheres_lanes);
HWY_EXPORT(write_depth_keys_lanes);
HWY_EXPORT(copy_floats_lanes);

std::size_t scan_spheres(const BoundingSpheres& spheres, const WorldBox& bounds, std::uint32_t* indices) {
    return HWY_DYNAMIC_DISPATCH(scan_spheres_lanes)(spheres, bounds, indices);
}

KeyRange write_depth_keys(const BoundingSpheres& spheres, const Vec3& axis, DepthKey* keys) {
    return HWY_DYNAMIC_DISPATCH(write_depth_keys_lanes)(spheres, axis, keys);
}

bool copy_floats(const float* from, std::size_t count, float* to, float* also_to) {
    return HWY_DYNAMIC_DISPATCH(copy_floats_lanes)(from, count, to, also_to);
}

} // namespace flipbook::detail
#endif
