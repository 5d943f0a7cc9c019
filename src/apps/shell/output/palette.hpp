#pragma once

#include <flipbook/image.hpp>
#include <span>

namespace flipbook::app {

struct Indexed {
    std::vector<Color> palette;
    std::vector<std::uint8_t> indices;
};

/// Gives opaque pixels a palette of at most `most` colours, 1 to 256. It is exact if they have no more than that.
Indexed indexed(std::span<const Color> pixels, std::size_t most);

} // namespace flipbook::app
