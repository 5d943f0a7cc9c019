#pragma once

#include <flipbook/sheet.hpp>

namespace flipbook::bench {

/// Medians, in milliseconds.
struct Loading {
    /// stb_image alone on the dog's PNG.
    double decode = 0;
    double load = 0;
    double upload = 0;
    /// Atlases of 1,000 and of 10,000 frames.
    double thousand_frames = 0;
    double ten_thousand_frames = 0;
};

Sheet embedded_sheet();
Loading measure_loading();

} // namespace flipbook::bench
