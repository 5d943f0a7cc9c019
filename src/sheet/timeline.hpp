#pragma once

#include <flipbook/clip.hpp>

#include <cstdint>
#include <vector>

namespace flipbook::detail {

/// A clip's frame boundaries in units that make them all whole numbers.
struct Timeline {
    std::int64_t units_per_second = 1;
    /// One more than there are frames, from 0.
    std::vector<std::int64_t> starts;
    /// The length of every frame, or 0 if they differ.
    std::int64_t even_length = 0;
    Direction direction = Direction::forward;
    int repeat = 0;

    bool operator==(const Timeline&) const = default;
};

Timeline timeline_of(const Clip& clip);

} // namespace flipbook::detail
