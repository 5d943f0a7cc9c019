#pragma once

#include "batch/view.hpp"
#include "gl/device.hpp"

namespace flipbook::detail {

/// Asks GL where the host's draws go.
Target current_target(const Device& gl);
bool has_depth_buffer(const Device& gl);

} // namespace flipbook::detail
