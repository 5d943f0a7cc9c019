#pragma once

#include "base/paths.hpp"

#include <fstream>
#include <system_error>
#include <thread>

namespace flipbook::detail {

#ifdef _WIN32
constexpr bool open_files_resist_renaming = true;
#else
constexpr bool open_files_resist_renaming = false;
#endif

/// Most programs let others write to a file that they have open. It is cut to length only once all is written.
inline bool copy_in_place(const Path& fresh, const Path& destination) {
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(fresh, problem);
    std::ifstream from(fresh, std::ios::binary);
    std::fstream to(destination, std::ios::binary | std::ios::in | std::ios::out);
    if (problem || !from || !to) {
        return false;
    }
    to << from.rdbuf();
    to.close();
    if (to) {
        std::filesystem::resize_file(destination, size, problem);
    }
    return to && !problem;
}

[[nodiscard]] inline std::error_code write_file(const Path& file, std::string_view bytes) {
    std::ofstream stream(file, std::ios::binary);
    stream.write(bytes.data(), std::ssize(bytes));
    stream.close();
    return stream ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

/// Gives `destination` the contents of `fresh`, which is in the same folder and is gone if this succeeds.
[[nodiscard]] inline std::error_code replace_file(const Path& fresh, const Path& destination) {
    // A virus scanner or a game's reload holds a file only for a moment.
    constexpr int most_waits = open_files_resist_renaming ? 10 : 0;
    std::error_code problem;
    if (open_files_resist_renaming) {
        // There, a read-only file resists too. The fresh one has taken over the attribute.
        std::filesystem::permissions(destination, std::filesystem::perms::owner_write,
                                     std::filesystem::perm_options::add, problem);
    }
    std::filesystem::rename(fresh, destination, problem);
    for (int waits = 0; problem && waits < most_waits; ++waits) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        std::filesystem::rename(fresh, destination, problem);
    }
    if (problem && open_files_resist_renaming) {
        if (!copy_in_place(fresh, destination)) {
            return std::make_error_code(std::errc::device_or_resource_busy);
        }
        std::filesystem::remove(fresh, problem);
        return {};
    }
    return problem;
}

} // namespace flipbook::detail
