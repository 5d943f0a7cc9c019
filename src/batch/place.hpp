#pragma once

#include "batch/job.hpp"

namespace flipbook::detail {

/// Turns the posed sprite at `index` into a shape, or drops it if none of it can be seen.
void place_one(const Job& job, Block& block, std::size_t index);

void place(const Job& job, Block& block);

} // namespace flipbook::detail
