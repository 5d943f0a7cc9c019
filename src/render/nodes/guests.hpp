#pragma once

#include "render/columns.hpp"
#include "render/nodes/arranged_list.hpp"

namespace flipbook::detail {

/// What a crowd holds in place of a sprite that is in a group or is a figure. It lies where that is sorted, and is
/// scaled up until it reaches as far, so the crowd culls and sorts it as any other. The shader takes the true place
/// from the sprite's `GuestRecord`.
void make_stand_in(const ArrangedList& list, const SpriteRun& run, const DrawJob& job, Sprite& sprite,
                   SpriteExtras& extras);

} // namespace flipbook::detail
