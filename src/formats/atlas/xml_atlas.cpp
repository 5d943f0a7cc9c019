#include "formats/atlas/regions.hpp"
#include "formats/format_table.hpp"
#include "formats/io/text.hpp"
#include "formats/io/xml.hpp"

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
    const bool is_sparrow_1 = attribute(node, "w") && !attribute(node, "width");
    region.rect = {integer("x"), integer("y"), integer(is_sparrow_1 ? "w" : "width"),
                   integer(is_sparrow_1 ? "h" : "height")};
    const auto flag = [&](std::string_view name) {
        const std::string word = lower_ascii(trimmed(attribute(node, name).value_or("")));
        return word == "true" || word == "1";
    };
    // HaxeFlixel's own additions.
    region.flip_x = flag("flipx");
    region.flip_y = flag("flipy");
    if (flag("rotated")) {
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

SheetData read_xml_atlas(Load& load, const Path& file, pugi::xml_node root) {
    std::vector<Page> pages{{file, std::string(attribute(root, "imagepath").value_or(""))}};
    std::vector<Region>& regions = pages[0].regions;
    Load counter = load.fresh();
    for (const pugi::xml_node node : root.children()) {
        if (lower_ascii(node.name()) == "subtexture") {
            counter.count_frames(file, 1, {1, 1});
            regions.push_back(region_of(load, file, node));
        }
    }
    if (regions.empty()) {
        broken(file, "the atlas has no <SubTexture>");
    }
    std::vector<Clip> clips = clips_from_names(load, pages);
    // Adobe Animate writes a pivot on the first frame of a clip only, and Starling hands it on. A clip that is only a
    // second reading of the names hands on nothing.
    std::vector<bool> is_done(regions.size());
    for (const Clip& clip : clips) {
        std::optional<Vec2> pivot;
        for (const int frame : clip.frames) {
            if (!is_done[frame]) {
                pivot = regions[frame].pivot = regions[frame].pivot ? regions[frame].pivot : pivot;
            }
            is_done[frame] = true;
        }
    }
    SheetData sheet = frames_of(load, pages);
    sheet.clips = std::move(clips);
    return sheet;
}

} // namespace flipbook::detail
