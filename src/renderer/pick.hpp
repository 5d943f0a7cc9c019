#pragma once

#include "batch/sheet_store.hpp"

namespace flipbook::detail {

/// As `Renderer::pick`.
std::optional<std::size_t> topmost_at(const SheetStore& sheets, std::span<const Sprite> sprites, Vec2 point, Time now,
                                      Sort sort);

} // namespace flipbook::detail
