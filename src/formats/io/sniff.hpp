#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

enum class Format { png, jpeg, bmp, tga, gif, aseprite, json, xml, gdx_atlas };

/// Tells a file's format from its content. Throws, saying what it seems to be, if it is none of ours.
Format sniff(const File& file);

constexpr bool is_still(Format format) {
    return format <= Format::tga;
}

const char* name_of(Format format);

} // namespace flipbook::detail
