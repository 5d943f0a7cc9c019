#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// One file of any format.
SheetData read_file(Load& load, File file);
/// "dog.flipbook.json" describes "dog.png", unless the caller cuts the image some other way.
std::optional<File> description_of(Load& load, const File& file);
SheetData read_described(Load& load, const Path& image, File description);
/// Files and folders as one sheet.
SheetData read_several(Load& load, const std::vector<Path>& paths);
SheetData read_folder(Load& load, const Path& folder);

// These exist only with FLIPBOOK_READERS.
SheetData read_gif(Load& load, const File& file);
SheetData read_aseprite(Load& load, const File& file);
SheetData read_json(Load& load, const File& file);
SheetData read_xml_atlas(Load& load, const File& file);
SheetData read_gdx_atlas(Load& load, const File& file);

} // namespace flipbook::detail
