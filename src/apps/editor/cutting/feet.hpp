#pragma once

#include <flipbook/sheet.hpp>

namespace flipbook::app {

/// A pivot for each of `frames`, under its lowest ink, that puts the bodies over one another. Empty frames keep theirs.
std::vector<Vec2> pivots_at_feet(const Sheet& sheet, const std::vector<int>& frames);

} // namespace flipbook::app
