#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// The project that a Godot file lies in, and the ways in which Godot names its files.
class GodotProject {
public:
    GodotProject(Load& load, Path first_file) : load_(load), first_file_(std::move(first_file)) {}

    /// `path` is from res://, or from `holder`. As in Godot 4, a `uid` that is given and found wins over it.
    File read(const Path& holder, const std::string& path, const std::string& uid);
    /// The image that Godot imported as `load_path`.
    File read_imported(const Path& holder, const std::string& load_path);

private:
    /// The way up from the first file to the nearest folder that holds `name`.
    std::optional<std::string> way_up_to(const std::string& name);
    /// That to res://.
    std::string way_to_top(const std::string& name);
    /// The file, from res://, that a uid or an imported texture stands for.
    std::optional<std::string> look_up(const std::string& key);

    Load& load_;
    Path first_file_;
    std::optional<std::string> way_to_top_;
    std::optional<std::map<std::string, std::string>> index_;
};

} // namespace flipbook::detail
