#include "formats/io/linked_file.hpp"

#include <utf8proc.h>

#include <cstdlib>

namespace flipbook::detail {
namespace {

const std::map<std::string, Path>& spellings_in(Load& load, const Path& folder) {
    const auto [listing, is_new] = load.spellings().try_emplace(folder.lexically_normal());
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(!is_new          ? ""
                                                   : folder.empty() ? "."
                                                                    : folder,
                                                   problem),
         end;
         !problem && entry != end; entry.increment(problem)) {
        listing->second.emplace(fold_case(entry->path().filename()), entry->path().filename());
    }
    return listing->second;
}

/// Follows `relative` from `folder` as a file system that ignores case would.
Path as_spelled_on_disk(Load& load, Path folder, const Path& relative) {
    for (const Path& part : relative) {
        Path match = part;
        if (std::error_code ignored; !std::filesystem::exists(folder / part, ignored)) {
            const std::map<std::string, Path>& spellings = spellings_in(load, folder);
            const auto found = spellings.find(fold_case(part));
            match = found != spellings.end() ? found->second : part;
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

bool may_name(const Load& load, const Path& data_file, const Path& named) {
    return load.reaches(data_file.parent_path() / named,
                        named.has_root_path() ? Reach::Way::absolute_name : Reach::Way::relative_name);
}

File read_linked(Load& load, const Path& data_file, std::string_view name, bool try_own_name) {
    load.count_link(data_file);
    if (is_data_uri(name)) {
        return read_data_uri(data_file, name);
    }
    const Path given = path_in_data_file(name);
    std::vector<Path> candidates;
    const bool is_allowed = name.empty() || may_name(load, data_file, given);
    if (!name.empty()) {
        candidates = {is_allowed ? given : given.filename(), given.filename()};
    }
    // A web game's atlas names its image as the page sees it, and the page is often one folder up.
    if (is_allowed && given.is_relative() && given.has_parent_path() && may_name(load, data_file, ".." / given)) {
        candidates.push_back(".." / given);
    }
    for (const char* ending : {".png", ".jpg", ".bmp", ".tga", ".webp", ".qoi"}) {
        if (try_own_name) {
            candidates.push_back(data_file.stem() += ending);
            candidates.push_back(data_file.stem().stem() += ending);
        }
    }
    const Path folder = data_file.parent_path();
    for (const Path& candidate : candidates) {
        if (candidate == ".." || (candidate != given && candidate.empty())) {
            continue;
        }
        std::optional<File> file = load.try_read(folder / candidate);
        if (!file && load.uses_disk()) {
            file = load.try_read(as_spelled_on_disk(load, folder, candidate));
        }
        if (!file) {
            continue;
        }
        if (file->path != folder / given) {
            load.warn(data_file,
                      name.empty() ? "it names no image"
                                   : message("there is no \"", name, "\"", is_allowed ? "" : " in its project"),
                      ", so ", file->path, " was used");
        }
        return std::move(*file);
    }
    // A path of Windows' is as far out of reach on any other system.
    if (!is_allowed || (name.size() > 2 && name[1] == ':' && !load.is_in_an_archive())) {
        out_of_reach(data_file, name);
    }
    fail(ErrorCode::unreadable_file, data_file,
         name.empty() ? ": it names no image, and none has its name"
                      : message(": it needs \"", name, "\", which is missing", load.where_it_looked(folder / given)));
}

} // namespace flipbook::detail
