#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// Finds a file that `data_file` names, whatever its slashes, letter case and form of accents.
/// Failing that it tries the bare file name, and then, if asked, the data file's own with an image's ending.
File read_linked(Load& load, const Path& data_file, std::string_view name, bool try_own_name);

} // namespace flipbook::detail
