#include "apps/shell/output/whole_file.hpp"

#include <algorithm>
#include <fstream>

namespace flipbook::app {

std::optional<std::string> contents_of(const Path& file) {
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(file, problem);
    std::string bytes(problem ? 0 : static_cast<std::size_t>(size), '\0');
    const bool read = !problem && std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).good();
    return read ? std::optional(std::move(bytes)) : std::nullopt;
}

Path resolve_links(const Path& path) {
    std::error_code problem;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, problem), problem);
    return problem ? path : real;
}

std::string extension_of(const Path& path) {
    std::string extension = utf8(path.extension());
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

void cannot_write(const Path& path, const std::string& cause) {
    fail(ErrorCode::unreadable_file, path, ": cannot be written: ", cause);
}

} // namespace flipbook::app
