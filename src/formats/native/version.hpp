#pragma once

namespace flipbook::detail {

// What this release writes. It reads every earlier version too.
constexpr int description_version = 3;
constexpr int packed_atlas_version = 1;

/// As a clip's "row": all the rows, one after another.
constexpr const char* every_row = "all";

} // namespace flipbook::detail
