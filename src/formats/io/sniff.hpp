#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

enum class Format {
    png,
    jpeg,
    bmp,
    tga,
    qoi,
    webp,
    animated_png,
    animated_webp,
    gif,
    aseprite,
    zip,
    json,
    xml,
    gdx_atlas,
    godot,
    unity
};

/// Tells a file's format from its content. Throws, saying what it seems to be, if it is none of ours.
Format sniff(const File& file);

constexpr bool is_still(Format format) {
    return format <= Format::webp;
}

/// Whether the file holds its pixels and nothing that cuts them up.
constexpr bool is_picture(Format format) {
    return format <= Format::aseprite;
}

const char* name_of(Format format);
/// Throws, naming the CMake option that brings the format's reader.
[[noreturn]] void left_out(const Path& file, Format format);

} // namespace flipbook::detail
