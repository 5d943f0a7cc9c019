#pragma once

#include "level/level_reading.hpp"

namespace flipbook::detail {

/// Those of a map, a layer or the like, in the file `file`.
Property tiled_properties(const Path& file, const Value& holder);
/// A set as Tiled before 1.2 wrote it in JSON: values by name, and their types likewise.
Property tiled_properties(const Path& file, const Value& values, const Value& types);
/// Tiled 1.9 alone called it "class" in objects and tiles.
std::string tiled_class(const Value& holder);
/// Adds those of `inherited` that `own` lacks, within classes too.
void inherit(Property& own, const Property& inherited);

} // namespace flipbook::detail
