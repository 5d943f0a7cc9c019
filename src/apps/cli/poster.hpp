#pragma once

#include "apps/shell/commands.hpp"
#include "base/affine.hpp"

#include <functional>

namespace flipbook::app {

/// Draws a part of the world in pieces, since it may be larger than any framebuffer. `prepare` sends the art, and
/// returns the part. `fill` adds what a piece shows.
Image draw_poster(const Path& file, const RenderArguments& arguments,
                  const std::function<detail::Extent(Renderer&)>& prepare,
                  const std::function<void(SpriteList&, FloatRect)>& fill);

} // namespace flipbook::app
