#pragma once

#include "compose/text/layout/set_text.hpp"

namespace flipbook::detail {

/// Adds the sprites of the text's first `letters`.
void add_text(SpriteList& list, const Sprite& like, const SetText& text, const TextStyle& style, std::size_t letters);

} // namespace flipbook::detail
