#pragma once

#include <flipbook/sheet.hpp>

namespace flipbook::app {

/// How many clips there are before a grid's clip of all its rows, if it has one.
inline std::size_t clips_before_whole_grid(const Sheet& sheet) {
    const std::vector<Clip>& clips = sheet.clips();
    const int rows = sheet.grid().rows;
    return clips.size() - (rows > 0 && std::ssize(clips) == rows + 1 && clips.back().name == "default" ? 1 : 0);
}

} // namespace flipbook::app
