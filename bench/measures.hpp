#pragma once

#include "table.hpp"

#include <flipbook/sheet.hpp>

namespace flipbook::bench {

// These two hold on any machine. On a software rasteriser, run them under a driver that does nothing.

/// What a million dogs cost the processor on the GPU path, and what they send.
Table measure_costs(const Sheet& sheet);
/// A draw of one sprite beside a bare GL draw.
Table measure_small_draws(const Sheet& sheet);

/// The slowest of many frames after a warm-up, beside their median.
Table measure_hitches(const Sheet& sheet);
/// On the software path, what each setting costs beside the default frame.
Table measure_cliffs(const Sheet& sheet);
/// The choices that depend on the hardware, side by side.
Table measure_choices(const Sheet& sheet);

} // namespace flipbook::bench
