#pragma once

#include "batch/job.hpp"

#include <limits>

namespace flipbook::detail {

/// What a first pass learns about the sprites that may be seen.
struct Survey {
    std::size_t kept = 0;
    std::size_t skipped = 0;
    bool rotated = false;
    bool tinted = false;
    bool flashed = false;
    int lowest_layer = std::numeric_limits<int>::max();
    int highest_layer = std::numeric_limits<int>::min();

    void merge(const Survey& other);
};

/// Writes the indices in [begin, end) of the sprites that may be seen to `kept`, in order.
Survey cull(const Job& job, std::size_t begin, std::size_t end, std::uint32_t* kept);

} // namespace flipbook::detail
