#include "formats/io/linked_file.hpp"

#include <utf8proc.h>

#include <cstdlib>

namespace flipbook::detail {
namespace {

/// Follows `relative` from `folder` as a file system that ignores case would.
Path as_spelled_on_disk(Path folder, const Path& relative) {
    for (const Path& part : relative) {
        std::error_code problem;
        Path match = part;
        if (!std::filesystem::exists(folder / part, problem)) {
            const std::string wanted = fold_case(part);
            for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, problem), end;
                 !problem && entry != end; entry.increment(problem)) {
                match = fold_case(entry->path().filename()) == wanted ? entry->path().filename() : match;
            }
        }
        folder /= match;
    }
    return folder;
}

} // namespace

std::string fold_case(const Path& name) {
    std::string text = utf8(name);
    utf8proc_uint8_t* result = nullptr;
    if (utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD)) >= 0) {
        text = reinterpret_cast<const char*>(result);
    }
    std::free(result);
    return text;
}

Path path_in_data_file(std::string_view name) {
    // No file system has longer paths, and following one costs time for every part.
    constexpr std::size_t longest_name = 1024;
    std::string spelled(name.substr(0, longest_name));
    std::replace(spelled.begin(), spelled.end(), '\\', '/');
    return path_from(spelled).lexically_normal();
}

File read_linked(Load& load, const Path& data_file, std::string_view name, bool try_own_name) {
    load.count_link(data_file);
    if (is_data_uri(name)) {
        return read_data_uri(data_file, name);
    }
    const Path given = path_in_data_file(name);
    std::vector<Path> candidates;
    if (!name.empty()) {
        candidates = {given, given.filename()};
    }
    for (const char* ending : {".png", ".jpg", ".bmp", ".tga", ".webp", ".qoi"}) {
        if (try_own_name) {
            candidates.push_back(data_file.stem() += ending);
            candidates.push_back(data_file.stem().stem() += ending);
        }
    }
    const Path folder = data_file.parent_path();
    for (const Path& candidate : candidates) {
        std::optional<File> file = load.try_read(folder / candidate);
        if (!file && load.uses_disk()) {
            file = load.try_read(as_spelled_on_disk(folder, candidate));
        }
        if (!file) {
            continue;
        }
        if (file->path != folder / given) {
            load.warn(data_file, name.empty() ? "it names no image" : message("there is no \"", name, "\""), ", so ",
                      file->path, " was used");
        }
        return std::move(*file);
    }
    fail(ErrorCode::unreadable_file, data_file,
         name.empty() ? ": it names no image, and none has its name"
                      : message(": it needs \"", name, "\", which is missing"));
}

} // namespace flipbook::detail
