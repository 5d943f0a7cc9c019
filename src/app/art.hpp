#pragma once

#include <flipbook/sheet.hpp>

namespace flipbook::app {

/// A picture from assets/, or the frames of "ninja/indigo" or "ninja/snow".
Sheet art_sheet(std::string_view name, SheetOptions options = {});

inline const SheetOptions dog_layout{.grid = {160, 144}, .frame_time = FrameTime::fps(15)};

} // namespace flipbook::app
