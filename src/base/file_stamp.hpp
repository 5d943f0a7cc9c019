#pragma once

#include "base/paths.hpp"

#include <cstdint>

namespace flipbook::detail {

/// Changes when the file is written, made or removed; a folder's does when it gains or loses a file.
struct FileStamp {
    Path path{};
    std::filesystem::file_time_type written{};
    /// Its bytes, or a folder's entries: some systems keep the time only to a second or two.
    std::uintmax_t size = 0;
    bool operator==(const FileStamp&) const = default;
};

/// For a path that is used again later, when the working folder may be another. An empty one stays empty.
inline Path anchored(const Path& path) {
    std::error_code problem;
    const Path absolute = path.empty() ? path : std::filesystem::absolute(path, problem);
    return problem ? path : absolute;
}

inline FileStamp stamp_of(const Path& path) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(path, missing);
    if (missing) {
        return {path};
    }
    if (!std::filesystem::is_directory(path, missing)) {
        return {path, written, std::filesystem::file_size(path, missing)};
    }
    std::uintmax_t entries = 0;
    for (std::filesystem::directory_iterator entry(path, missing), end; !missing && entry != end;
         entry.increment(missing)) {
        ++entries;
    }
    return {path, written, entries};
}

} // namespace flipbook::detail
