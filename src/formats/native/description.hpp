#pragma once

#include "formats/io/sniff.hpp"
#include "formats/io/value.hpp"

// docs/description.md is the specification.
namespace flipbook::detail {

/// The art that a description is laid over, where the caller and not the description names it.
struct GivenArt {
    std::optional<File> file{};
    /// For a folder or several files.
    std::function<SheetData()> read_joined{};
};

/// `root` is a whole JSON file.
inline bool is_description(const Value& root) {
    return root.kind() == Json::Kind::object && root["flipbook"] && !root["frames"] && !root["textures"];
}

/// JSON that does not parse is left to its own reader, which may mend it.
inline bool holds_description(const Load& load, const File& file) {
    try {
        Load quiet = load.fresh();
        const Json json = sniff(file) == Format::json ? parse_json(quiet, file) : Json{};
        return is_description(Value(quiet, file.path, json));
    } catch (const Error&) {
        return false;
    }
}

/// Whether it describes anything but a plain image. This and the next two take JSON that is upgraded.
inline bool has_source(const Value& root) {
    return is_description(root) && root["flipbook"]["source"];
}

SheetData read_description(Load& load, const Path& file, const Value& ours, GivenArt art = {});
/// Puts a packed atlas's frames back in their order, and restores their names, pivots, boxes and clips.
SheetData restore_packed(Load& load, const Path& file, const Value& ours, const SheetData& atlas);

std::optional<File> description_of(Load& load, const File& art);
SheetData read_described(Load& load, const File& description, GivenArt art);

/// As `read_file` and `read_listed_folder`, through the description if there is one.
SheetData read_file_as_described(Load& load, File file);
SheetData read_folder_as_described(Load& load, const Path& folder, const std::vector<Path>& files);

/// With `SheetOptions::description`. If `art` is itself a description, the option takes its place.
SheetData read_with_given_description(Load& load, const Path& path, GivenArt art);

} // namespace flipbook::detail
