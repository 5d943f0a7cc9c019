#pragma once

#include "table.hpp"

#include <flipbook/sheet.hpp>

namespace flipbook::bench {

// These hold on any machine. On a software rasteriser, run them under a driver that does nothing.

/// What a million dogs cost the CPU on the GPU path, and what they send.
Table measure_costs(const Sheet& sheet);
/// One array drawn through the C API and through the C++ one.
Table measure_c_api(const Sheet& sheet);
/// A draw of one sprite beside a bare GL draw.
Table measure_small_draws(const Sheet& sheet);
/// The same million as a resident crowd, and its memory.
Table measure_crowd_costs(const Sheet& sheet);
/// A crowd whose sprites change and die, beside an array of them. This and the next bring their own art.
Table measure_battles(const Sheet& sheet);
/// What else real games do, each beside a plainer twin.
Table measure_game_loads(const Sheet& sheet);
/// Ten million resident dogs with 1% in view, beside that 1% alone.
Table measure_world_costs(const Sheet& sheet);
/// Sprites at different depths in one draw, beside a draw for each.
Table measure_billboards(const Sheet& sheet);
/// Sprites in clipped groups, beside the same in none.
Table measure_groups(const Sheet& sheet);

/// Sprites on motions, and particles.
Table measure_motions(const Sheet& sheet);
/// Maps of growing size.
Table measure_level_loading(const Sheet& sheet);
/// A level beside the same tiles in a `Tileset`.
Table measure_level_scrolling(const Sheet& sheet);
/// What mixed filters, shapes, light and a target's effects add to a whole frame.
Table measure_effects(const Sheet& sheet);
/// As `measure_world_costs`, until the pixels are there.
Table measure_world_frames(const Sheet& sheet);
/// The slowest of many frames after a warm-up, beside their median.
Table measure_hitches(const Sheet& sheet);
/// Uploads and releases among thousands of small sheets.
Table measure_art_streaming(const Sheet& sheet);
/// On the software path, what each setting costs beside the default frame.
Table measure_cliffs(const Sheet& sheet);
/// How many times a pile of dogs shades each pixel of the screen.
Table measure_fill(const Sheet& sheet);
/// The size of each common shader. It needs a driver that reports this: see bench/nvidia-compiler.
Table measure_instructions(const Sheet& sheet);
/// The GPU's own time for one and ten million resident dogs, all in view.
Table measure_headline(const Sheet& sheet);
/// The choices that depend on the hardware, side by side.
Table measure_choices(const Sheet& sheet);

} // namespace flipbook::bench
