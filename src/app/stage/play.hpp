#pragma once

#include "app/commands.hpp"
#include "app/stage/scene.hpp"

namespace flipbook::app {

struct Show {
    std::string name;
    std::function<std::unique_ptr<Scene>(const Loader&)> open;
};

/// Plays `shows[first]` in a window or with none, as `run` says. Tab moves among the shows.
void play(const std::vector<Show>& shows, std::size_t first, const RunArguments& run);

} // namespace flipbook::app
