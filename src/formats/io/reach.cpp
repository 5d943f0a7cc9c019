#include "formats/io/reach.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace flipbook::detail {
namespace {

namespace fs = std::filesystem;

/// Both are normalised.
bool is_within(const Path& path, const Path& folder) {
    const Path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

bool is_within_any(const Path& path, const std::set<Path>& folders) {
    for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folders.contains(folder)) {
            return is_within(path, folder);
        }
    }
    const Path top = path.has_root_path() ? path.root_path() : ".";
    return folders.contains(top) && is_within(path, top);
}

Path without_last_slash(const Path& path) {
    return path.has_relative_path() && !path.has_filename() ? path.parent_path() : path;
}

Path folder_above(const Path& folder) {
    return without_last_slash((folder / "..").lexically_normal());
}

/// A home folder, one above it, or the temporary one holds much that is no project's.
bool is_shared_folder(const Path& folder) {
#ifdef _WIN32
    const wchar_t* const home = _wgetenv(L"USERPROFILE");
#else
    const char* const home = std::getenv("HOME");
#endif
    std::error_code ignored;
    const auto holds = [&](const Path& other) {
        return is_within(fs::weakly_canonical(other, ignored), fs::weakly_canonical(folder, ignored));
    };
    return folder.is_absolute() &&
           (!folder.has_relative_path() || holds(fs::temp_directory_path(ignored)) || (home != nullptr && holds(home)));
}

bool passes_a_link(Path from, const Path& way) {
    std::error_code ignored;
    return std::any_of(way.begin(), way.end(), [&](const Path& part) { return fs::is_symlink(from /= part, ignored); });
}

} // namespace

Reach::Reach(const SheetOptions& options) : read_file_(options.read_file) {
    if (!options.root.empty()) {
        add_own(options.root);
    }
}

Path Reach::normalised(const Path& path) const {
    std::error_code ignored;
    const Path named = path.empty() ? "." : path;
    return without_last_slash((read_file_ ? named : fs::absolute(named, ignored)).lexically_normal());
}

Path Reach::resolved(const Path& path) const {
    std::error_code problem;
    const Path real = read_file_ ? path : fs::weakly_canonical(fs::absolute(path, problem), problem);
    // Some of Windows' drives give no real path. They have no links either.
    return normalised(problem ? path : real);
}

void Reach::add_own(const Path& path) {
    own_.insert(resolved(path));
    spelled_.insert(normalised(path));
}

void Reach::add_given(const Path& path) {
    std::error_code ignored;
    const bool is_folder = !read_file_ && fs::is_directory(path, ignored);
    const Path folder = is_folder ? path : path.has_parent_path() ? path.parent_path() : ".";
    if (given_.insert(normalised(folder)).second) {
        add_own(folder);
    }
    // A build system may make a link of every file.
    if (!is_folder && !read_file_ && fs::is_symlink(path, ignored)) {
        add_own(resolved(path).parent_path());
    }
}

bool Reach::is_own(const Path& path, Way way) const {
    // An absolute name is judged by its spelling first, since on Windows even looking at it may reach a server.
    const bool may_be =
        way != Way::absolute_name || is_within_any(normalised(path), spelled_) || is_within_any(normalised(path), own_);
    return may_be && is_within_any(resolved(path), own_);
}

bool Reach::is_beside(const Path& path, Way way) const {
    const Path real = resolved(path);
    return std::any_of(given_.begin(), given_.end(), [&](const Path& folder) {
        const auto is_below = [&](const Path& above) {
            return real != above && is_within(real, above) && !is_shared_folder(above);
        };
        return (is_below(resolved(folder_above(folder))) || is_below(folder_above(resolved(folder)))) &&
               (read_file_ || way == Way::listed_link ||
                !passes_a_link(folder, normalised(path).lexically_relative(folder)));
    });
}

bool Reach::is_project(const Path& folder) const {
    if (read_file_) {
        return read_file_((folder / "project.godot").lexically_normal()).has_value();
    }
    std::error_code problem;
    if (fs::exists(folder / "project.godot", problem) ||
        (fs::is_directory(folder / "Assets", problem) && fs::is_directory(folder / "ProjectSettings", problem))) {
        return true;
    }
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem)) {
        if (entry->path().extension() == ".tiled-project") {
            return true;
        }
    }
    return false;
}

void Reach::add_projects() {
    for (const Path& given : given_) {
        for (Path folder = resolved(given); folder.filename() != ".." && !is_shared_folder(folder);
             folder = folder_above(folder)) {
            if (is_project(folder)) {
                add_own(folder);
                break;
            }
        }
    }
}

bool Reach::allows(const Path& path, Way way) {
    if (is_own(path, way) || (way != Way::absolute_name && is_beside(path, way))) {
        return true;
    }
    if (!std::exchange(has_projects_, true)) {
        add_projects();
    }
    return is_own(path, way);
}

} // namespace flipbook::detail
