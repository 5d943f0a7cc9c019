#pragma once

#include "app/text.hpp"

#include <optional>
#include <system_error>

namespace flipbook::app {

/// Nothing if it cannot be read.
std::optional<std::string> contents_of(const Path& file);
[[nodiscard]] std::error_code write_file(const Path& file, std::string_view bytes);
/// Gives `destination` the contents of `fresh`, which is in the same folder and is gone if this succeeds.
[[nodiscard]] std::error_code replace_file(const Path& fresh, const Path& destination);

/// Through links, so that a link to an input counts as the input and a link to an output survives.
Path resolved(const Path& path);
/// In lower case, with its dot.
std::string extension_of(const Path& path);
[[noreturn]] void cannot_write(const Path& path, const std::string& cause);

} // namespace flipbook::app
