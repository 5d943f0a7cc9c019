#include "formats/native/description.hpp"

#include "formats/native/description_paths.hpp"
#include "formats/native/upgrade.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {

#ifdef FLIPBOOK_READ_JSON
namespace {

enum class Describes { image, source };

/// "a.atlas.flipbook.json" may belong to "a.atlas" or to "a.atlas.png": it says which.
std::optional<File> description_at(Load& load, const Path& path, Describes wanted, const File* art = nullptr) {
    std::optional<File> file = load.try_read(path);
    // A caller's `read_file` may have only the one file, and give it for any path.
    if (!file || (art != nullptr && file->bytes == art->bytes)) {
        return std::nullopt;
    }
    Load quiet = load.fresh();
    const Json json = parse_and_upgrade(quiet, *file);
    return has_source(Value(quiet, path, json)) == (wanted == Describes::source) ? file : std::nullopt;
}

} // namespace

std::optional<File> description_of(Load& load, const File& art) {
    const Format format = sniff(art);
    std::optional<File> found;
    if (is_still(format) || format == Format::animated_png) {
        found = description_at(load, description_of_image(art.path), Describes::image, &art);
    }
    if (!found && !is_still(format) && !utf8(art.path).ends_with(description_ending)) {
        found = description_at(load, description_of_source(art.path), Describes::source, &art);
    }
    return found;
}

SheetData read_described(Load& load, const File& description, GivenArt art) {
    const Json json = parse_and_upgrade(load, description);
    const Value root(load, description.path, json);
    return is_description(root) ? read_description(load, description.path, root["flipbook"], std::move(art))
                                : read_file(load, description);
}

SheetData read_folder_as_described(Load& load, const Path& folder, const std::vector<Path>& files) {
    const auto read = [&] { return read_listed_folder(load, folder, files); };
    std::optional<File> description = description_at(load, description_of_folder(folder), Describes::source);
    return description ? read_described(load, *description, {.read_joined = read}) : read();
}

SheetData read_with_given_description(Load& load, const Path& path, GivenArt art) {
    const bool replaces = art.file && holds_description(load, *art.file);
    const auto text = std::as_bytes(std::span(load.options().description));
    const Path name = replaces ? path : Path(path) += " (description)";
    const Json json = parse_and_upgrade(load, {name, {text.begin(), text.end()}});
    const Value root(load, name, json);
    if (!is_description(root)) {
        broken(name, "it is not a description");
    }
    return read_description(load, name, root["flipbook"], replaces ? GivenArt{} : std::move(art));
}
#else
std::optional<File> description_of(Load& /*load*/, const File& /*art*/) {
    return std::nullopt;
}

SheetData read_described(Load& /*load*/, const File& description, GivenArt /*art*/) {
    left_out(description.path, Format::json);
}

SheetData read_folder_as_described(Load& load, const Path& folder, const std::vector<Path>& files) {
    return read_listed_folder(load, folder, files);
}

SheetData read_with_given_description(Load& /*load*/, const Path& path, GivenArt /*art*/) {
    left_out(path, Format::json);
}
#endif

SheetData read_file_as_described(Load& load, File file) {
    std::optional<File> description = description_of(load, file);
    return description ? read_described(load, *description, {std::move(file)}) : read_file(load, std::move(file));
}

} // namespace flipbook::detail
