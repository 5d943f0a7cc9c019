// SpriteFrames of Godot 3 and 4, in a resource or a scene.

#include "formats/atlas/regions.hpp"
#include "formats/editors/godot_project.hpp"
#include "formats/io/value.hpp"
#include "formats/readers.hpp"

#include <cmath>
#include <deque>
#include <map>

namespace flipbook::detail {
namespace {

/// A parsed file, with its resources by their ids.
struct GodotFile {
    GodotFile(Load& load, const File& file)
        : path(file.path), json(parse_godot(load, file)), sections(Value(load, path, json).items()) {
        for (const Value& section : sections) {
            const std::string tag = section["tag"].text();
            if (tag == "ext_resource" || tag == "sub_resource") {
                (tag == "ext_resource" ? external : internal).emplace(section["head"]["id"].text(), section);
            }
        }
    }
    GodotFile(const GodotFile&) = delete;
    GodotFile& operator=(const GodotFile&) = delete;
    ~GodotFile() = default;

    /// The bodies of the resources of that type: the file's own, and those inside it.
    [[nodiscard]] std::vector<Value> resources(std::string_view type) const {
        std::vector<Value> found;
        for (const Value& section : sections) {
            const std::string tag = section["tag"].text();
            if ((tag == "resource" || tag == "sub_resource") &&
                (tag == "resource" ? sections[0] : section)["head"]["type"].text() == type) {
                found.push_back(section["body"]);
            }
        }
        return found;
    }

    Path path;
    Json json;
    std::vector<Value> sections;
    std::map<std::string, Value> external;
    std::map<std::string, Value> internal;
};

/// A part of a page, set in a frame.
struct GodotTexture {
    int page = 0;
    Region region;
};

Rect godot_rect(const Value& value) {
    return value ? value["Rect2"].rect() : Rect{};
}

class GodotReader {
public:
    GodotReader(Load& load, const File& file)
        : load_(load), cutter_(load), top_(files_.emplace_back(load, file)), project_(load, file.path) {}

    SheetData read() {
        std::vector<std::pair<const GodotFile*, Value>> all;
        for (const GodotFile* file : files_with_frames()) {
            for (const Value& resource : file->resources("SpriteFrames")) {
                all.emplace_back(file, resource);
            }
        }
        if (all.empty()) {
            not_a_sheet(top_.path, "this Godot file holds no SpriteFrames");
        }
        std::vector<Clip> clips;
        std::map<std::string, int> uses;
        for (const auto& [file, resource] : all) {
            for (const Value& animation : resource["animations"].items()) {
                Clip clip = clip_of(*file, animation);
                // Godot gives every new SpriteFrames an empty animation.
                if (!clip.frames.empty()) {
                    const int use = ++uses[clip.name];
                    clip.name += use == 1 ? "" : message("#", use);
                    clips.push_back(std::move(clip));
                }
            }
        }
        SheetData sheet = cutter_.cut();
        sheet.clips = std::move(clips);
        return sheet;
    }

private:
    /// A scene may keep its SpriteFrames in files of their own. Those count only if it holds none itself.
    std::vector<const GodotFile*> files_with_frames() {
        if (!top_.resources("SpriteFrames").empty()) {
            return {&top_};
        }
        std::vector<const GodotFile*> linked;
        for (const Value& section : top_.sections) {
            if (section["tag"].text() == "ext_resource" && section["head"]["type"].text() == "SpriteFrames") {
                const File file =
                    project_.read(top_.path, section["head"]["path"].text(), section["head"]["uid"].text());
                if (sniff(file) != Format::godot) {
                    fail(ErrorCode::unsupported, file.path, ": these SpriteFrames are not text; save them as .tres");
                }
                linked.push_back(&files_.emplace_back(load_, file));
            }
        }
        return linked;
    }

    Clip clip_of(const GodotFile& file, const Value& animation) {
        constexpr std::string_view ping_pong = "2";
        Clip clip{animation["name"].text()};
        clip.repeat = !animation["loop"] || animation["loop"].flag() ? 0 : 1;
        clip.direction = animation["loop"].text() == ping_pong ? Direction::pingpong : Direction::forward;
        const double speed = animation["speed"].number_or(0);
        load_.count_entries(top_.path, static_cast<std::int64_t>(animation["frames"].size()));
        for (const Value& frame : animation["frames"].items()) {
            // Godot 3 lists the textures alone.
            const bool is_timed = frame.has("texture");
            const double length = is_timed ? frame["duration"].number_or(1) : 1;
            clip.frames.push_back(
                frame_of(file, is_timed ? frame["texture"] : frame, message(clip.name, " ", clip.frames.size())));
            clip.durations.push_back(speed <= 0 ? FrameTime{} : frame.time([&] {
                const auto thousandths = [](double value) { return std::llround(std::clamp(value, 0.0, 1e9) * 1000); };
                return FrameTime::ticks(thousandths(length), thousandths(speed));
            }));
        }
        return clip;
    }

    /// Textures that show the same pixels are one frame.
    int frame_of(const GodotFile& file, const Value& reference, std::string name) {
        if (!reference) {
            return empty_frame_ =
                       empty_frame_ >= 0 ? empty_frame_ : cutter_.add_empty(top_.path, std::move(name), {1, 1});
        }
        GodotTexture texture = texture_of(file, reference, 0);
        const Region& region = texture.region;
        const auto known =
            frames_.emplace(std::array{texture.page, region.rect.x, region.rect.y, region.rect.width,
                                       region.rect.height, region.x, region.y, region.size.width, region.size.height},
                            0);
        if (known.second) {
            texture.region.name = std::move(name);
            known.first->second = cutter_.add(texture.page, std::move(texture.region));
        }
        return known.first->second;
    }

    GodotTexture texture_of(const GodotFile& file, const Value& reference, int depth) {
        load_.check_nesting(file.path, depth);
        const bool is_external = reference.has("ExtResource");
        const std::vector<Value> arguments = reference[is_external ? "ExtResource" : "SubResource"].items();
        const std::map<std::string, Value>& resources = is_external ? file.external : file.internal;
        const auto found = arguments.empty() ? resources.end() : resources.find(arguments[0].text());
        if (found == resources.end()) {
            reference.refuse("should name a texture that the file lists");
        }
        const Value& section = found->second;
        if (is_external) {
            const std::string path = section["head"]["path"].text();
            const std::string uid = section["head"]["uid"].text();
            return linked_texture(file.path, uid + path, depth, [&] { return project_.read(file.path, path, uid); });
        }
        // Godot sometimes saves an image as the texture that it made of it.
        if (const std::string imported = section["body"]["load_path"].text(); !imported.empty()) {
            return linked_texture(file.path, imported, depth,
                                  [&] { return project_.read_imported(file.path, imported); });
        }
        if (const std::string type = section["head"]["type"].text(); type != "AtlasTexture") {
            fail(ErrorCode::unsupported, file.path, ": a frame is a built-in ", type,
                 "; flipbook reads only image files and AtlasTextures");
        }
        return atlas_texture(file, section["body"], depth);
    }

    /// A margin's position moves the region, and its size is added to the region's.
    GodotTexture atlas_texture(const GodotFile& file, const Value& body, int depth) {
        GodotTexture texture = texture_of(file, body["atlas"], depth + 1);
        const Region& outer = texture.region;
        Rect rect = godot_rect(body["region"]);
        rect.width = rect.width == 0 ? outer.size.width : rect.width;
        rect.height = rect.height == 0 ? outer.size.height : rect.height;
        const Rect margin = godot_rect(body["margin"]);
        const Size size{rect.width + margin.width, rect.height + margin.height};
        load_.fresh().count_image(file.path, size);
        load_.fresh().count_image(file.path, {std::abs(margin.x) + 1, std::abs(margin.y) + 1});
        // Godot draws only what lies inside the atlas.
        const Rect kept = intersection(rect, {outer.x, outer.y, outer.rect.width, outer.rect.height});
        if (is_empty(kept)) {
            load_.warn(file.path, "a region, ", rect, ", lies outside its texture of ", outer.size,
                       ", so its frame is empty");
            texture.region = {.name = {}, .size = size};
            return texture;
        }
        texture.region = {
            .name = {},
            .rect = {outer.rect.x + kept.x - outer.x, outer.rect.y + kept.y - outer.y, kept.width, kept.height},
            .x = margin.x + kept.x - rect.x,
            .y = margin.y + kept.y - rect.y,
            .size = size};
        return texture;
    }

    GodotTexture linked_texture(const Path& holder, const std::string& name, int depth,
                                const std::function<File()>& read) {
        const std::pair key{name.find("res://") != std::string::npos ? Path() : holder, name};
        if (const auto known = linked_.find(key); known != linked_.end()) {
            return known->second;
        }
        File file = read();
        GodotTexture texture;
        if (sniff(file) == Format::godot) {
            const GodotFile& resource = files_.emplace_back(load_, file);
            const std::vector<Value> bodies = resource.resources("AtlasTexture");
            if (bodies.empty()) {
                fail(ErrorCode::unsupported, file.path, ": a frame must be an image file or an AtlasTexture");
            }
            texture = atlas_texture(resource, bodies.back(), depth);
        } else {
            texture.page = cutter_.open({holder, name}, std::move(file));
            texture.region = plain_region({}, whole(cutter_.size_of_page(texture.page)));
        }
        return linked_[key] = texture;
    }

    Load& load_;
    RegionCutter cutter_;
    std::deque<GodotFile> files_;
    const GodotFile& top_;
    GodotProject project_;
    std::map<std::pair<Path, std::string>, GodotTexture> linked_;
    std::map<std::array<int, 9>, int> frames_;
    int empty_frame_ = -1;
};

} // namespace

SheetData read_godot(Load& load, const File& file) {
    return GodotReader(load, file).read();
}

} // namespace flipbook::detail
