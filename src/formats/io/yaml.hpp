#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

/// The first document of a YAML file. Every scalar is text, and an empty one is null.
Json parse_yaml(Load& load, const File& file);

} // namespace flipbook::detail
