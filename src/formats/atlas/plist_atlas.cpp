// Cocos2d's property lists, in their formats 0 to 3.

#include "formats/atlas/regions.hpp"
#include "formats/format_table.hpp"
#include "formats/io/text.hpp"
#include "formats/io/value.hpp"
#include "formats/io/xml.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

void add_property(TreeBuilder& tree, pugi::xml_node node) {
    const std::string_view type = node.name();
    if (type == "key") {
        tree.key(node.child_value());
    } else if (type == "dict" || type == "array") {
        tree.open(type == "dict" ? Json::Kind::object : Json::Kind::array);
        for (const pugi::xml_node child : node.children()) {
            add_property(tree, child);
        }
        tree.close();
    } else if (node.type() == pugi::node_element) {
        tree.add_text(type == "true" || type == "false" ? node.name() : node.child_value());
    }
}

/// Reads "{{1,2},{3,4}}" and "1 2 3 4" alike. With a count of 0, any number of them.
std::vector<double> numbers_in(const Value& value, std::size_t count) {
    constexpr std::string_view marks = "{}, \t\r\n";
    const std::string text = value.text();
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_not_of(marks); at != std::string::npos;) {
        const std::size_t end = text.find_first_of(marks, at);
        const std::optional<double> number = number_in(std::string_view(text).substr(at, end - at));
        if (!number || !(std::abs(*number) <= 1e7)) {
            value.refuse("should hold only numbers");
        }
        numbers.push_back(*number);
        at = text.find_first_not_of(marks, end);
    }
    if (count > 0 && numbers.size() != count) {
        value.refuse(value ? message("should hold ", count, " numbers") : "is missing");
    }
    return numbers;
}

int nearest(double value) {
    return static_cast<int>(std::floor(std::clamp(value, -1e8, 1e8) + 0.5));
}

Rect braced_rect(const Value& value) {
    const std::vector<double> parts = numbers_in(value, 4);
    return {nearest(parts[0]), nearest(parts[1]), nearest(parts[2]), nearest(parts[3])};
}

Vec2 braced_point(const Value& value) {
    const std::vector<double> parts = value ? numbers_in(value, 2) : std::vector<double>(2);
    return {parts[0], parts[1]};
}

std::vector<Triangle> plist_outline(const Value& entry) {
    const std::vector<double> corners = numbers_in(entry["verticesUV"], 0);
    const std::vector<double> indices = numbers_in(entry["triangles"], 0);
    std::vector<Triangle> triangles(corners.empty() ? 0 : indices.size() / 3);
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
        const auto corner = static_cast<std::size_t>(std::abs(indices[i]));
        if (corner >= corners.size() / 2) {
            entry["triangles"].refuse("names vertex ", corner, ", but there are ", corners.size() / 2);
        }
        triangles[i / 3][i % 3] = {corners[2 * corner], corners[2 * corner + 1]};
    }
    return triangles;
}

Region plist_region(const Value& entry) {
    Region region{entry.key()};
    const auto either = [&](const char* newer, const char* older) {
        return entry[newer] ? entry[newer] : entry[older];
    };
    Vec2 offset;
    if (entry["width"]) {
        region.rect = {entry["x"].integer(), entry["y"].integer(), entry["width"].integer(), entry["height"].integer()};
        region.size = {std::abs(entry["originalWidth"].integer_or(0)), std::abs(entry["originalHeight"].integer_or(0))};
        offset = {std::clamp(entry["offsetX"].number_or(0), -1e7, 1e7),
                  std::clamp(entry["offsetY"].number_or(0), -1e7, 1e7)};
    } else {
        region.rect = braced_rect(either("textureRect", "frame"));
        region.quarter_turns = either("textureRotated", "rotated").flag() ? 1 : 0;
        // Some packers give a turned rectangle as it is stored. The sprite's own size then has its sides swapped.
        const Vec2 upright = braced_point(entry["spriteSize"]);
        if (region.quarter_turns == 1 && upright == Vec2{region.rect.height, region.rect.width}) {
            std::swap(region.rect.width, region.rect.height);
        }
        const Vec2 size = braced_point(either("spriteSourceSize", "sourceSize"));
        region.size = {nearest(size.x), nearest(size.y)};
        offset = braced_point(either("spriteOffset", "offset"));
    }
    region.size = area(region.size) == 0 ? size_of(region.rect) : region.size;
    // The offset is from centre to centre, and counts upwards.
    const double x = (region.size.width - region.rect.width) / 2.0 + offset.x;
    const double y = (region.size.height - region.rect.height) / 2.0 - offset.y;
    region.x = nearest(x);
    region.y = nearest(y);
    // Some packers round it, and give the exact place too. Others put only a size there.
    if (const Value exact = either("spriteColorRect", "sourceColorRect"); numbers_in(exact, 0).size() == 4) {
        const Rect placed = braced_rect(exact);
        region.x = std::abs(placed.x - x) < 1 ? placed.x : region.x;
        region.y = std::abs(placed.y - y) < 1 ? placed.y : region.y;
    }
    if (entry["anchor"]) {
        const Vec2 anchor = braced_point(entry["anchor"]);
        region.pivot = pivot_at({anchor.x, 1 - anchor.y}, region.size);
    }
    region.outline = plist_outline(entry);
    return region;
}

} // namespace

SheetData read_plist_atlas(Load& load, const Path& file, pugi::xml_node root) {
    TreeBuilder tree(load, file);
    add_property(tree, root.child("dict"));
    const Json json = tree.take();
    const Value plist(load, file, json);
    if (plist["frames"].kind() != Json::Kind::object) {
        not_a_sheet(file, "this property list is not a Cocos2d sheet: it has no \"frames\"",
                    plist["animations"] ? "; open the sheet that its animations name" : "");
    }
    const Value metadata = plist["metadata"];
    const Value image = metadata["realTextureFileName"] ? metadata["realTextureFileName"] : metadata["textureFileName"];
    std::vector<Page> pages{{file, image.text()}};
    const Vec2 size = braced_point(metadata["size"]);
    pages[0].declared_size = {nearest(size.x), nearest(size.y)};
    pages[0].premultiplied = metadata["premultiplyAlpha"].flag() || metadata["premultipliedAlpha"].flag();
    Load counter = load.fresh();
    counter.count_frames(file, static_cast<std::int64_t>(plist["frames"].size()), {1, 1});
    for (const Value& entry : plist["frames"].items()) {
        Region region = plist_region(entry);
        pages[0].regions.push_back(region);
        // A packer stores equal frames once, and lists their other names.
        counter.count_frames(file, static_cast<std::int64_t>(entry["aliases"].size()), {1, 1});
        counter.count_entries(file, static_cast<std::int64_t>(entry["aliases"].size()) * std::ssize(region.outline));
        for (const Value& alias : entry["aliases"].items()) {
            region.name = alias.text();
            pages[0].regions.push_back(region);
        }
    }
    SheetData sheet = frames_of(load, pages);
    sheet.clips = clips_from_names(load, pages);
    return sheet;
}

} // namespace flipbook::detail
