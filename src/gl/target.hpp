#pragma once

#include <flipbook/draw_options.hpp>

namespace flipbook::detail {

struct Device;

/// Where a draw's pixels go.
struct Target : DrawTarget {
    /// The part of the viewport inside the scissor, from its top left.
    Rect clip{};
};

/// Asks GL where the host's draws go.
Target current_target(const Device& gl);
bool has_depth_buffer(const Device& gl);

} // namespace flipbook::detail
