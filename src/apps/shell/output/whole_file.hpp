#pragma once

#include "apps/shell/text.hpp"
#include "base/file_writing.hpp"

#include <optional>
#include <span>

namespace flipbook::app {

using detail::replace_file;
using detail::write_file;

/// Nothing if it cannot be read.
std::optional<std::string> contents_of(const Path& file);

/// Through links, so that a link to an input counts as the input and a link to an output survives.
Path resolve_links(const Path& path);
/// In lower case, with its dot.
std::string extension_of(const Path& path);
[[noreturn]] void cannot_write(const Path& path, const std::string& cause);

struct FileContents {
    Path path;
    std::string bytes;
};

/// Writes all of the files, in order, or throws and leaves their folders as they were. Ctrl-C ends the program only
/// once one of those two holds.
void write_together(std::span<const FileContents> files);

[[nodiscard]] bool is_read_only(const Path& file);

} // namespace flipbook::app
