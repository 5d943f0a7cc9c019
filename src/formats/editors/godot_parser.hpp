#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

/// A .tres or .tscn file as an array of its sections. Each is {"tag": "sub_resource", "head": {…}, "body": {…}}.
/// A constructor, such as Rect2(1, 2, 3, 4), is {"Rect2": [1, 2, 3, 4]}. Numbers and words are text.
Json parse_godot(Load& load, const File& file);

} // namespace flipbook::detail
