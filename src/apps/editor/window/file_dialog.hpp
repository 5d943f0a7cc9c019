#pragma once

#include "apps/shell/text.hpp"

#include <vector>

namespace flipbook::app {

enum class FileChoice : std::uint8_t { files, folder, new_file };

/// False in a build without FLTK.
bool has_file_dialog();
/// Shows the system's dialog, and waits for it. It asks before a new file replaces one. Empty if it is cancelled.
std::vector<Path> choose_files(FileChoice choice, const char* title, const Path& start);

} // namespace flipbook::app
