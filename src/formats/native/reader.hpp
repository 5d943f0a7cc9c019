#pragma once

#include "formats/io/json.hpp"

// What flipbook stores under the key "flipbook". docs/description.md is the specification.
namespace flipbook::detail {

/// Throws unless this release reads that version.
void check_version(const Path& file, const Value& ours);
/// A description of a plain image.
SheetData read_description(Load& load, const Path& file, const Value& ours);
/// Puts a packed atlas's frames back in their order, and restores their names, pivots, boxes and clips.
SheetData restore_packed(Load& load, const Path& file, const Value& ours, const SheetData& atlas);

/// Aseprite's JSON spells these the same way.
Direction direction_in(const Value& value);
FrameTime duration_in(const Value& value);

} // namespace flipbook::detail
