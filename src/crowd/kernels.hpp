#pragma once

#include "batch/sorter.hpp"
#include "crowd/spots.hpp"

namespace flipbook::detail {

/// Writes the indices of the spots that touch the bounds, in order, and returns their count.
std::size_t scan_spots(const Spots& spots, const WorldBox& bounds, std::uint32_t* indices);
/// Writes the depth key of every spot, by how far it goes along the axis.
KeyRange write_depth_keys(const Spots& spots, const Vec3& axis, DepthKey* keys);
/// Copies `count` floats, and returns whether all are finite.
bool copy_floats(const float* from, std::size_t count, float* to);

} // namespace flipbook::detail
