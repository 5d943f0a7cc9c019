#pragma once

#include "apps/shell/open_sheet.hpp"

namespace flipbook::app {

/// Whether the arguments name a Tiled map or an LDtk project.
bool names_a_level(const SheetArguments& arguments);
/// Loads, and prints the warnings. Throws if an option is for sheets alone.
Level open_level(const SheetArguments& arguments);

} // namespace flipbook::app
