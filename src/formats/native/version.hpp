#pragma once

namespace flipbook::detail {

/// Of descriptions and of packed atlases: what this release writes, and the one it reads.
constexpr int format_version = 1;

} // namespace flipbook::detail
