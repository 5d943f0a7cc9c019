#include "formats/editors/godot_project.hpp"

#include "formats/io/linked_file.hpp"
#include "formats/io/sniff.hpp"

#include <fstream>

namespace flipbook::detail {
namespace {

constexpr std::string_view project_prefix = "res://";

/// The names that a resource, or an image's .import file, gives itself: its uid and its imported textures.
std::vector<std::string> own_names_in(const Path& file) {
    constexpr std::size_t head_bytes = 2048;
    std::error_code ignored;
    std::string head(std::filesystem::is_regular_file(file, ignored) ? head_bytes : 0, '\0');
    if (!head.empty()) {
        std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    }
    // Past these come the names of other files.
    head.resize(std::min(head.find(file.extension() == ".import" ? "[deps]" : "]"), head.size()));
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = head.find("=\"", at)) != std::string::npos;) {
        at += 2;
        const std::string value = head.substr(at, head.find('"', at) - at);
        if (value.starts_with("uid://") || value.starts_with(project_prefix)) {
            names.push_back(value);
        }
    }
    return names;
}

/// Where Godot keeps a file's uid.
Path holder_of_uid(const Path& file) {
    return file.extension() == ".tres" ? file : Path(file) += ".import";
}

} // namespace

std::optional<std::string> GodotProject::way_up_to(const std::string& name) {
    constexpr int most_levels = 12;
    std::string way;
    for (int level = 0; level <= most_levels; ++level, way += "../") {
        const Path path = (first_file_.parent_path() / path_from(way + name)).lexically_normal();
        std::error_code ignored;
        // One that is out of reach counts too, so that the refusal can say so.
        if (load_.uses_disk() ? std::filesystem::is_regular_file(path, ignored)
                              : load_.reaches(path, Reach::Way::relative_name) && load_.fresh().try_read(path)) {
            return way;
        }
    }
    return std::nullopt;
}

// Art is often handed on without project.godot.
std::string GodotProject::way_to_top(const std::string& name) {
    way_to_top_ = way_to_top_ ? way_to_top_ : way_up_to("project.godot");
    way_to_top_ = way_to_top_ || name.empty() ? way_to_top_ : way_up_to(name);
    return way_to_top_.value_or("");
}

std::optional<std::string> GodotProject::look_up(const std::string& key) {
    if (!index_) {
        index_.emplace();
        const Path top = (first_file_.parent_path() / path_from(way_to_top("") + ".")).lexically_normal();
        const bool may_list = load_.uses_disk() && load_.reaches(top, Reach::Way::relative_name);
        std::int64_t entries_left = 4 * std::int64_t{std::max(load_.limits().frames, Limits{}.frames)};
        std::error_code problem;
        for (std::filesystem::recursive_directory_iterator entry(may_list ? top : "", problem), end;
             !problem && entry != end && entries_left-- > 0; entry.increment(problem)) {
            const Path& file = entry->path();
            if (is_hidden(utf8(file.filename()))) {
                entry.disable_recursion_pending();
            } else if (file.extension() == ".import" || file.extension() == ".tres") {
                const Path named = file.extension() == ".tres" ? file : Path(file).replace_extension();
                for (const std::string& name : own_names_in(file)) {
                    index_->emplace(name, utf8(named.lexically_relative(top)));
                }
            }
        }
    }
    const auto found = index_->find(key);
    return found != index_->end() ? std::optional(found->second) : std::nullopt;
}

File GodotProject::read(const Path& holder, const std::string& path, const std::string& uid) {
    const bool is_from_top = path.starts_with(project_prefix);
    const Path& base = is_from_top ? first_file_ : holder;
    const std::string inner = is_from_top ? path.substr(project_prefix.size()) : path;
    const std::string name = is_from_top ? way_to_top(inner) + inner : path;
    if (const Path named = path_in_data_file(name); !uid.empty() && load_.uses_disk() && may_name(load_, base, named)) {
        std::error_code ignored;
        const Path file = base.parent_path() / named;
        const std::vector<std::string> names = own_names_in(holder_of_uid(file));
        const bool is_it = std::filesystem::exists(file, ignored) &&
                           (names.empty() || std::find(names.begin(), names.end(), uid) != names.end());
        if (const std::optional<std::string> moved = is_it ? std::nullopt : look_up(uid)) {
            return read_linked(load_, first_file_, way_to_top("") + *moved, false);
        }
    }
    return read_linked(load_, base, name, false);
}

File GodotProject::read_imported(const Path& holder, const std::string& load_path) {
    const std::optional<std::string> image = look_up(load_path);
    if (!image) {
        fail(ErrorCode::unreadable_file, holder, ": it needs the image that Godot imported as \"", load_path,
             "\", and no .import file of its project names that");
    }
    return read_linked(load_, first_file_, way_to_top("") + *image, false);
}

} // namespace flipbook::detail
