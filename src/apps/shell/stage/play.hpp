#pragma once

#include "apps/shell/commands.hpp"
#include "apps/shell/stage/stage.hpp"

namespace flipbook::app {

/// Plays `shows[first]` in a window or with none, as `run` says.
void play(const std::vector<Show>& shows, std::size_t first, const RunArguments& run);

} // namespace flipbook::app
