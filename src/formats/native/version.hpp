#pragma once

namespace flipbook::detail {

/// Of descriptions and of packed atlases: what this release writes, and the one it reads.
constexpr int format_version = 1;
/// As a clip's "row": all the rows, one after another.
constexpr const char* every_row = "all";

} // namespace flipbook::detail
