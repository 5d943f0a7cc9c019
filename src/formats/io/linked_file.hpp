#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// The same for names that differ only in case, or in how their accents are encoded.
std::string fold_case(const Path& name);

/// Whether the path, as `data_file` gives it, is within the load's reach.
bool may_name(const Load& load, const Path& data_file, const Path& named);

/// Finds a file that `data_file` names, whatever its slashes, letter case and form of accents.
/// If that is missing or out of reach, it tries the bare file name, and then, if asked, the data file's own with an
/// image's ending. The name may also be a data URI.
File read_linked(Load& load, const Path& data_file, std::string_view name, bool try_own_name);

/// With either kind of slash.
Path path_in_data_file(std::string_view name);

constexpr bool is_data_uri(std::string_view name) {
    return name.starts_with("data:");
}

/// The file that a data URI in `holder` spells out in base64.
File read_data_uri(const Path& holder, std::string_view uri);

} // namespace flipbook::detail
