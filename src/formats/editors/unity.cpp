// The slices of Unity's Sprite Editor, from an image's .meta file. Unity counts y from the bottom.

#include "formats/atlas/regions.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/value.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

/// As a fraction of the frame, from its top left.
Vec2 unity_anchor(const Value& alignment, const Value& custom) {
    const std::array<Vec2, 9> named{
        {{0.5, 0.5}, {0, 0}, {0.5, 0.0}, {1, 0}, {0.0, 0.5}, {1.0, 0.5}, {0, 1}, {0.5, 1.0}, {1, 1}}};
    const std::size_t choice = alignment ? static_cast<std::size_t>(alignment.index(named.size() + 1, "alignment")) : 0;
    return choice < named.size() ? named[choice] : Vec2{custom.point().x, 1 - custom.point().y};
}

Region unity_region(std::string name, Rect rect, Vec2 anchor, const Value& border) {
    Region region = plain_region(std::move(name), rect);
    region.pivot = pivot_at(anchor, region.size);
    const Borders borders{border["x"].integer_or(0), border["w"].integer_or(0), border["z"].integer_or(0),
                          border["y"].integer_or(0)};
    if (borders != Borders{}) {
        region.borders = borders;
    }
    return region;
}

File image_of_meta(Load& load, const Path& meta) {
    std::optional<File> image = meta.has_extension() ? load.try_read(Path(meta).replace_extension()) : std::nullopt;
    return image ? std::move(*image) : read_linked(load, meta, meta.has_extension() ? utf8(meta.stem()) : "", true);
}

} // namespace

SheetData read_unity(Load& load, const File& file) {
    const Json json = parse_yaml(load, file);
    const Value root(load, file.path, json);
    if (root.kind() != Json::Kind::object || !root["TextureImporter"]) {
        not_a_sheet(file.path, "this Unity .meta file is not an image's: it has no TextureImporter");
    }
    const Value importer = root["TextureImporter"];
    if (!importer.has("userData")) {
        load.warn(file.path, "it has no userData, which Unity writes last, so the file may be cut short");
    }
    RegionCutter cutter(load);
    const int page = cutter.open({file.path, ""}, image_of_meta(load, file.path));
    const Size size = cutter.size_of_page(page);
    // A texture that is no longer cut up keeps its old slices.
    constexpr int multiple = 2;
    const bool is_sliced = importer["spriteMode"].integer_or(multiple) == multiple;
    std::vector<NamedFrame> names;
    for (const Value& sprite : is_sliced ? importer["spriteSheet"]["sprites"].items() : std::vector<Value>()) {
        const Value rect = sprite["rect"];
        const int height = rect["height"].integer();
        const Region region = unity_region(
            sprite["name"].text(),
            {rect["x"].integer(), size.height - rect["y"].integer() - height, rect["width"].integer(), height},
            unity_anchor(sprite["alignment"], sprite["pivot"]), sprite["border"]);
        names.push_back({region.name, cutter.add(page, region)});
    }
    if (names.empty()) {
        cutter.add(page, unity_region(utf8(file.path.stem()), whole(size),
                                      unity_anchor(importer["alignment"], importer["spritePivot"]),
                                      importer["spriteBorder"]));
    }
    SheetData sheet = cutter.cut();
    sheet.clips = names.empty() ? std::vector{clip_of_range(default_clip, 0, 1)}
                                : clips_from_names(load, file.path, names, NamesOf::atlas_frames);
    return sheet;
}

} // namespace flipbook::detail
