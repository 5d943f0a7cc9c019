#pragma once

#include "base/paths.hpp"

#include <vector>

namespace flipbook::detail {

struct InstalledFont {
    Path file;
    int face = 0;
    bool has_weights = false;
};

/// The best few of the machine's fonts that have all of a letter's visible characters, best first. The first call
/// looks through the system's font folders.
std::vector<InstalledFont> installed_fonts_with(std::u32string_view letter);

} // namespace flipbook::detail
