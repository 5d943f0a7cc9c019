#pragma once

#include "formats/io/sniff.hpp"

namespace flipbook::detail {

/// One file of any format.
SheetData read_file(Load& load, File file);
/// Whether the file is read as one plain image, to be cut as the options say.
bool reads_as_still(Format format, const SheetOptions& options);
/// Files and folders as one sheet.
SheetData read_several(Load& load, const std::vector<Path>& paths);
SheetData read_folder(Load& load, const Path& folder);
/// As `read_folder` with no description, given the paths of its files from it.
SheetData read_listed_folder(Load& load, const Path& folder, const std::vector<Path>& files);

} // namespace flipbook::detail
