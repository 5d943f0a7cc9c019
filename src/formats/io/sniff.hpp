#pragma once

#include "formats/format_table.hpp"

namespace flipbook::detail {

/// Tells a file's format from its content. Throws, saying what it seems to be, if it is none of ours.
Format sniff(const File& file);
/// The start of a text in lower case, with only its visible ASCII. That is the same in every encoding.
std::string gist_of(std::string_view bytes);

const FormatSigns& signs_of(Format format);

inline bool is_still(Format format) {
    return signs_of(format).holds == Holds::one_picture;
}

/// Whether the file holds its pixels and nothing that cuts them up.
inline bool is_picture(Format format) {
    return signs_of(format).holds <= Holds::drawing;
}

/// Throws, naming the CMake option that brings the format's reader.
[[noreturn]] void left_out(const Path& file, Format format);

enum class FileRole {
    none,
    image,
    /// An editor's own file, which holds its pixels.
    source,
    /// It may cut up images.
    data
};

/// What a file in a folder is taken for, by its name. A hidden one is nothing.
FileRole role_of(std::string_view name);
bool has_image_extension(std::string_view name);
bool is_hidden(std::string_view name);

} // namespace flipbook::detail
