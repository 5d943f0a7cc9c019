#pragma once

#include "gl/device.hpp"

namespace flipbook::detail {

// Both take the context's error flags, since those are the only way that GL says it cannot read something.

/// Upright, and with the colours as they are stored.
Image read_texture(const Device& gl, const HostTexture& texture);
/// Of the framebuffer that draws go to.
Image read_viewport(const Device& gl);

} // namespace flipbook::detail
