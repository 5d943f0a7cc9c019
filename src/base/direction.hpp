#pragma once

#include <flipbook/clip.hpp>

#include <array>

namespace flipbook::detail {

/// As files spell them, in the order of `Direction`.
constexpr std::array<const char*, 4> direction_names{"forward", "reverse", "pingpong", "pingpong_reverse"};

constexpr bool is_pingpong(Direction direction) {
    return direction == Direction::pingpong || direction == Direction::pingpong_reverse;
}

/// Whether the clip starts from its last frame.
constexpr bool is_reversed(Direction direction) {
    return direction == Direction::reverse || direction == Direction::pingpong_reverse;
}

} // namespace flipbook::detail
