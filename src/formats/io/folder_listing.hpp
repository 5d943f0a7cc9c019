#pragma once

#include "formats/io/sniff.hpp"

namespace flipbook::detail {

/// The files that have a role in a folder and in all below it, as paths from it, in no order. Links to folders are
/// followed, unless they lead back.
std::vector<Path> art_files_under(Load& load, const Path& folder);

bool is_folder(const Load& load, const Path& path);

} // namespace flipbook::detail
