#pragma once

#include "apps/shell/text.hpp"

#include <flipbook/level.hpp>

namespace flipbook::app {

struct SheetArguments {
    std::vector<Path> paths{};
    SheetOptions options{};
    /// Which of an LDtk project, if the file is one.
    std::string level{};

    [[nodiscard]] bool cuts() const { return options.grid != Grid{} || options.guess_grid; }
};

/// For a plain image, whatever its description says. It is all zero for other art.
Grid guessed_grid(const SheetArguments& arguments);

/// Loads, and prints the warnings.
Sheet open_sheet(const SheetArguments& arguments);

/// The user's sheet if one was given, else the embedded `art`. `layout` supplies the cut of a plain
/// image that fits it, and the rate of anything but a sheet that has its own timing.
Sheet open_sheet_or(const SheetArguments& arguments, std::string_view art, const SheetOptions& layout);

/// A picture from assets/, or the frames of "ninja/indigo" or "ninja/snow".
Sheet art_sheet(std::string_view name, SheetOptions options = {});

/// A map from assets/.
Level art_level(std::string_view name, LevelOptions options);

inline const SheetOptions dog_layout{.grid = {160, 144}, .frame_time = FrameTime::fps(15)};

} // namespace flipbook::app
