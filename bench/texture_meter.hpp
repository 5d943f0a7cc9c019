#pragma once

#include "gl/device.hpp"

namespace flipbook::bench {

/// Wraps a loader, to count the bytes of the integer textures and compute buffers that are alive. Mesa's null driver
/// skips the copy that a real one makes in glTexSubImage2D from ordinary memory, so under it this makes that copy.
class TextureMeter {
public:
    static Loader loader(const Loader& real);
    static std::size_t live_bytes();
};

} // namespace flipbook::bench
