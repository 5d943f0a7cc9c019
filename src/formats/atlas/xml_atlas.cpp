#include "formats/atlas/regions.hpp"
#include "formats/io/text.hpp"
#include "formats/io/xml.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

Region region_of(Load& load, const Path& file, pugi::xml_node node) {
    Region region{std::string(attribute(node, "name").value_or(""))};
    const std::string what = message("frame \"", region.name, "\"");
    const auto number = [&](std::string_view name, std::optional<double> otherwise) {
        const std::optional<std::string_view> text = attribute(node, name);
        const std::optional<double> value = text ? number_in(*text) : otherwise;
        if (!value) {
            broken(file, what, ": ", name, text ? message(" is not a number: \"", *text, "\"") : " is missing");
        }
        return *value;
    };
    const auto integer = [&](std::string_view name, std::optional<double> otherwise = {}) {
        return whole_number(load, file, what, name, number(name, otherwise));
    };
    region.rect = {integer("x"), integer("y"), integer("width"), integer("height")};
    const std::string rotated = lower_ascii(trimmed(attribute(node, "rotated").value_or("")));
    if (rotated == "true" || rotated == "1") {
        // Unlike the other formats, this one gives the size as it is stored.
        region.quarter_turns = 1;
        std::swap(region.rect.width, region.rect.height);
    }
    region.size = {integer("framewidth", 0), integer("frameheight", 0)};
    if (area(region.size) == 0) {
        region.size = size_of(region.rect);
    } else {
        region.x = -integer("framex", 0);
        region.y = -integer("framey", 0);
    }
    if (attribute(node, "pivotx") || attribute(node, "pivoty")) {
        const auto bounded = [&](std::string_view name) { return std::clamp(number(name, 0), -1e30, 1e30); };
        region.pivot = Vec2{bounded("pivotx"), bounded("pivoty")};
    }
    return region;
}

} // namespace

SheetData read_xml_atlas(Load& load, const File& file) {
    const pugi::xml_document document = parse_xml(file.path, text_of(load, file));
    const pugi::xml_node root = document.document_element();
    if (lower_ascii(root.name()) != "textureatlas") {
        fail(ErrorCode::unsupported, file.path, ": this XML has <", root.name(),
             "> at its top, where a Sparrow or Starling atlas has <TextureAtlas>");
    }
    std::vector<Page> pages{{file.path, std::string(attribute(root, "imagepath").value_or(""))}};
    Load counter(load.options());
    for (const pugi::xml_node node : root.children()) {
        if (lower_ascii(node.name()) == "subtexture") {
            counter.count_frames(file.path, 1, {1, 1});
            pages[0].regions.push_back(region_of(load, file.path, node));
        }
    }
    if (pages[0].regions.empty()) {
        broken(file.path, "the atlas has no <SubTexture>");
    }
    SheetData sheet = frames_of(load, pages);
    sheet.clips = clips_from_names(load, pages);
    // Adobe Animate writes a pivot on the first frame of a clip only, and Starling hands it on.
    for (const Clip& clip : sheet.clips) {
        std::optional<Vec2> pivot;
        for (const int frame : clip.frames) {
            pivot = pages[0].regions[frame].pivot ? pages[0].regions[frame].pivot : pivot;
            sheet.frames[frame].pivot = pivot.value_or(sheet.frames[frame].pivot);
        }
    }
    return sheet;
}

} // namespace flipbook::detail
