#include "app/output/replace_file.hpp"

#include <fstream>
#include <thread>

namespace flipbook::app {
namespace {

#ifdef _WIN32
constexpr bool open_files_resist_renaming = true;
#else
constexpr bool open_files_resist_renaming = false;
#endif

/// Most programs let others write to a file that they have open. It is cut to length only once all is written.
bool copy_in_place(const Path& fresh, const Path& destination) {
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

} // namespace

std::error_code replace_file(const Path& fresh, const Path& destination) {
    // A virus scanner or a game's reload holds a file only for a moment.
    constexpr int most_waits = open_files_resist_renaming ? 10 : 0;
    std::error_code problem;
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

} // namespace flipbook::app
