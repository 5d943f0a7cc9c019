#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace flipbook::detail {

using Path = std::filesystem::path;

inline std::string utf8(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline Path path_from(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The name of a file, or of a folder even if its path ends in a slash.
inline Path last_name(const Path& path) {
    return (path.has_filename() ? path : path.parent_path()).filename();
}

} // namespace flipbook::detail
