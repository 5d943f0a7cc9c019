#pragma once

#include "apps/shell/text.hpp"

#include <span>

namespace flipbook::app {

struct FileContents {
    Path path;
    std::string bytes;
};

/// Writes all of the files, in order, or throws and leaves their folders as they were. Ctrl-C ends the program only
/// once one of those two holds.
void write_together(std::span<const FileContents> files);

[[nodiscard]] bool is_read_only(const Path& file);

} // namespace flipbook::app
