#pragma once

#include "render/crowd/bounding_spheres.hpp"
#include "render/sorter.hpp"

namespace flipbook::detail {

constexpr std::size_t cache_line_bytes = 64;

/// Writes the indices of the spheres that touch the bounds, in order, and returns their count.
std::size_t scan_spheres(const BoundingSpheres& spheres, const WorldBox& bounds, std::uint32_t* indices);
/// Writes the depth key of every sphere, by how far it goes along the axis.
KeyRange write_depth_keys(const BoundingSpheres& spheres, const Vec3& axis, DepthKey* keys);
/// Copies `count` floats, and returns whether all are finite. If `also_to` is given, both copies bypass the cache,
/// and must start at the same place in a cache line: lines that are written in parts cost ten times as much.
bool copy_floats(const float* from, std::size_t count, float* to, float* also_to = nullptr);

} // namespace flipbook::detail
