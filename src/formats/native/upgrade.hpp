#pragma once

#include "formats/io/value.hpp"

namespace flipbook::detail {

/// If `root` is a description or a packed atlas, makes what it holds under "flipbook" mean the same in the newest
/// version of descriptions. No other code knows the earlier ones. Throws if the version is a later one.
void upgrade(Load& load, const Path& file, Json& root);

inline Json parse_and_upgrade(Load& load, const File& file) {
    Json json = parse_json(load, file);
    upgrade(load, file.path, json);
    return json;
}

} // namespace flipbook::detail
