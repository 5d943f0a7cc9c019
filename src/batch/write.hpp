#pragma once

#include "batch/job.hpp"

namespace flipbook::detail {

/// These write the block's surviving sprites, in order, so that they end at `end`, and return their start.
std::byte* write_shapes(const Block& block, std::byte* end);
std::byte* write_shapes_and_trimmings(const Block& block, std::byte* end);

} // namespace flipbook::detail
