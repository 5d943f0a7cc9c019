#pragma once

#include "compose/text/font_face.hpp"

namespace flipbook::detail {

/// It exists only with FLIPBOOK_FREETYPE, as does all of this folder.
std::shared_ptr<FontFace> read_truetype(Load& load, File file, const FontOptions& options);

} // namespace flipbook::detail
