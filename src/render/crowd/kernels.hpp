#pragma once

#include "render/crowd/bounding_spheres.hpp"
#include "render/sorter.hpp"

namespace flipbook::detail {

/// The depth key of a point, by how far it goes along the axis. Processors differ on the sign of a NaN, so that is 0.
inline DepthKey depth_key_along(const Vec3& axis, const Vec3& point) {
    const float nearness = dot(axis, point);
    return depth_key(std::isnan(nearness) ? 0 : nearness);
}

/// Writes the indices of the spheres that touch the region, in order, and returns their count.
std::size_t scan_spheres(const SpherePage& spheres, const WorldRegion& region, std::uint32_t* indices);
/// Writes `depth_key_along` for the centre of every sphere.
KeyRange write_depth_keys(const SpherePage& spheres, const Vec3& axis, DepthKey* keys);

/// What a copy has learnt of its floats.
struct CopiedFloats {
    bool are_finite = true;
    /// Some differ from those that they replaced in more than their sign. It is known only with `Compare::magnitudes`.
    bool differ = false;
    bool operator==(const CopiedFloats&) const = default;
};
enum class Compare { nothing, magnitudes };

/// If `also_to` is given, that copy bypasses the cache, and both must start at the same place in a cache line: lines
/// that are written in parts cost ten times as much.
CopiedFloats copy_floats(const float* from, std::size_t count, float* to, float* also_to, Compare compare);

} // namespace flipbook::detail
