#pragma once

#include "base/paths.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

// Inline, because the program writes files too, and a shared library does not export this.
namespace flipbook::detail {

#ifdef _WIN32
constexpr bool open_files_resist_renaming = true;

inline std::FILE* open_to_write(const Path& file) {
    return _wfopen(file.c_str(), L"wb");
}

inline bool flush_to_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

/// Windows has no such call. NTFS keeps a journal of its names.
inline void flush_folder(const Path& /*folder*/) {}
#else
constexpr bool open_files_resist_renaming = false;

inline std::FILE* open_to_write(const Path& file) {
    return std::fopen(file.c_str(), "wb");
}

inline bool flush_to_disk(std::FILE* stream) {
#ifdef F_BARRIERFSYNC
    // On macOS, fsync leaves the drive free to write the rename first.
    if (fcntl(fileno(stream), F_BARRIERFSYNC) == 0) {
        return true;
    }
#endif
    // Some file systems cannot, and say so with EINVAL.
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

/// Makes its renames outlast a power cut. If this fails, each file is still whole: the old one or the new.
inline void flush_folder(const Path& folder) {
    if (const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY); handle >= 0) {
        fsync(handle);
        close(handle);
    }
}
#endif

/// The bytes are on the disk when it returns. Otherwise a power cut after a rename could leave an empty file.
[[nodiscard]] inline std::error_code write_file(const Path& file, std::string_view bytes) {
    const auto last_error = [] { return std::error_code(errno != 0 ? errno : EIO, std::generic_category()); };
    std::FILE* const stream = open_to_write(file);
    if (stream == nullptr) {
        return last_error();
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                         std::fflush(stream) == 0 && flush_to_disk(stream);
    const std::error_code problem = written ? std::error_code() : last_error();
    return std::fclose(stream) == 0 || problem ? problem : last_error();
}

/// Gives `destination` the contents of `fresh` in one step, or leaves it as it was. Both are in one folder.
[[nodiscard]] inline std::error_code replace_file(const Path& fresh, const Path& destination) {
    namespace fs = std::filesystem;
    std::error_code problem;
    if (!open_files_resist_renaming || !fs::exists(destination, problem)) {
        fs::rename(fresh, destination, problem);
        return problem;
    }
    // A read-only file resists too. The fresh one has taken over the attribute.
    const fs::perms before = fs::status(destination, problem).permissions();
    fs::permissions(destination, fs::perms::owner_write, fs::perm_options::add, problem);
    // A virus scanner or a game's reload holds a file only for a moment.
    for (int tries = 0; tries < 40; ++tries) {
        fs::rename(fresh, destination, problem);
        if (!problem) {
            return {};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    fs::permissions(destination, before, problem);
    return std::make_error_code(std::errc::device_or_resource_busy);
}

inline std::string cause_of_failed_write(std::error_code problem) {
    return problem == std::errc::device_or_resource_busy ? "another program has it open" : problem.message();
}

} // namespace flipbook::detail
