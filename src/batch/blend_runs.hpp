#pragma once

#include "batch/range_table.hpp"

#include <flipbook/sprite.hpp>

namespace flipbook::detail {

/// Multiply and screen scale each channel of what is behind by its own factor, which one alpha cannot say.
constexpr bool blends_by_channel(Blend blend) {
    return blend == Blend::multiply || blend == Blend::screen;
}

/// Sprites that follow one another in the order of drawing, and can share a blend function.
struct BlendRun {
    TableRange places;
    /// Never `additive`, which goes with `normal`.
    Blend blend;
};

/// For a device with no dual-source blending. `blend_at` gives nothing for a place that draws nothing.
template <class BlendAt> void find_blend_runs(std::size_t count, BlendAt blend_at, std::vector<BlendRun>& runs) {
    runs.clear();
    for (std::uint32_t place = 0; place < count; ++place) {
        if (const std::optional<Blend> own = blend_at(place)) {
            const Blend blend = blends_by_channel(*own) ? *own : Blend::normal;
            if (runs.empty() || runs.back().blend != blend) {
                runs.push_back({{place, 0}, blend});
            }
            runs.back().places.count = place + 1 - runs.back().places.first;
        }
    }
}

} // namespace flipbook::detail
