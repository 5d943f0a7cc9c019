#include "formats/aseprite/timeline.hpp"
#include "formats/atlas/regions.hpp"
#include "formats/format_table.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"
#include "formats/native/description.hpp"
#include "formats/native/fields.hpp"
#include "formats/native/upgrade.hpp"

#include <deque>
#include <map>
#include <set>

namespace flipbook::detail {
namespace {

struct Document {
    Path path;
    Json json;
};

std::vector<Triangle> outline_in(const Value& entry) {
    const std::vector<Value> corners = entry["verticesUV"].items();
    std::vector<Triangle> triangles;
    for (const Value& triangle : corners.empty() ? std::vector<Value>() : entry["triangles"].items()) {
        const std::vector<Value> indices = triangle.items();
        if (indices.size() != 3) {
            triangle.refuse("should be three indices");
        }
        const auto corner = [&](std::size_t i) { return corners[indices[i].index(corners.size(), "corner")].point(); };
        triangles.push_back({corner(0), corner(1), corner(2)});
    }
    return triangles;
}

Region region_in(const Value& entry, bool keyed) {
    Region region{keyed ? entry.key() : (entry["filename"] ? entry["filename"] : entry["name"]).text(),
                  entry["frame"].rect()};
    region.quarter_turns = entry["rotated"].flag() ? 1 : 0;
    region.size = size_of(region.rect);
    if (entry["sourceSize"] && entry["sourceSize"].extent() != Size{}) {
        region.size = entry["sourceSize"].extent();
    }
    if (const Value placed = entry["spriteSourceSize"]) {
        region.x = placed["x"].integer();
        region.y = placed["y"].integer();
        // Aseprite's inner padding is part of "frame", but not of the picture.
        const int padding = region.rect.width - placed["w"].integer_or(region.rect.width);
        if (padding > 0 && padding % 2 == 0 &&
            padding == region.rect.height - placed["h"].integer_or(region.rect.height)) {
            region.rect = {region.rect.x + padding / 2, region.rect.y + padding / 2, region.rect.width - padding,
                           region.rect.height - padding};
        }
    }
    // Engines pay no heed to the size and offset of a frame that says that it is not trimmed.
    if (entry["trimmed"] && !entry["trimmed"].flag()) {
        region.x = region.y = 0;
        region.size = size_of(region.rect);
    }
    region.outline = outline_in(entry);
    if (const Value anchor = entry["anchor"] ? entry["anchor"] : entry["pivot"]) {
        region.pivot = pivot_at(anchor.point(), region.size);
    }
    // PixiJS gives the borders, and Phaser what lies between them.
    if (const Value borders = entry["borders"]; borders.kind() == Json::Kind::object) {
        region.borders = Borders{borders["left"].integer_or(0), borders["top"].integer_or(0),
                                 borders["right"].integer_or(0), borders["bottom"].integer_or(0)};
    } else if (const Value middle = entry["scale9Borders"]; middle.kind() == Json::Kind::object) {
        region.borders = borders_around(middle.rect(), region.size);
    }
    return region;
}

void add_page(Load& counter, const Path& file, const Value& frames, const Value& meta, std::vector<Page>& pages) {
    counter.count_link(file);
    counter.count_frames(file, static_cast<std::int64_t>(frames.size()), {1, 1});
    Page page{file, meta["image"].text(), pages.empty() || pages.back().data_file != file};
    page.declared_size = meta["size"] ? meta["size"].extent() : Size{};
    page.premultiplied = meta["premultipliedAlpha"].flag();
    for (const Value& entry : frames.items()) {
        page.regions.push_back(region_in(entry, frames.kind() == Json::Kind::object));
    }
    pages.push_back(std::move(page));
}

/// Adds the files of a PixiJS multipack, which name one another in a cycle.
void follow_multipack(Load& load, std::deque<Document>& documents) {
    std::set<Path> seen{documents[0].path.lexically_normal()};
    for (std::size_t i = 0; i < documents.size(); ++i) {
        const Path& path = documents[i].path;
        for (const Value& name : Value(load, path, documents[i].json)["meta"]["related_multi_packs"].items()) {
            if (!seen.insert((path.parent_path() / path_from(name.text())).lexically_normal()).second) {
                continue;
            }
            const File file = read_linked(load, path, name.text(), false);
            const auto is_it = [&](const Document& known) {
                return known.path.lexically_normal() == file.path.lexically_normal();
            };
            if (std::none_of(documents.begin(), documents.end(), is_it)) {
                documents.push_back({file.path, parse_json(load, file)});
            }
        }
    }
}

std::vector<Clip> pixi_animations(Load& load, const std::deque<Document>& documents, const SheetData& sheet) {
    std::map<std::string_view, int> frames;
    for (const Frame& frame : sheet.frames) {
        frames.emplace(frame.name, static_cast<int>(&frame - sheet.frames.data()));
    }
    std::vector<Clip> clips;
    std::map<std::string, std::size_t> by_name;
    for (const Document& document : documents) {
        for (const Value& animation : Value(load, document.path, document.json)["animations"].items()) {
            Clip clip{animation.key()};
            load.count_entries(document.path, static_cast<std::int64_t>(animation.size()));
            for (const Value& name : animation.items()) {
                if (const auto found = frames.find(name.text()); found != frames.end()) {
                    clip.frames.push_back(found->second);
                } else {
                    load.warn(document.path, "animation \"", clip.name, "\" names frame \"", name.text(),
                              "\", which the atlas lacks");
                }
            }
            if (clip.frames.empty()) {
                continue;
            }
            // The files of a multipack either repeat an animation or each hold a part of it.
            const auto known = by_name.emplace(clip.name, clips.size());
            if (known.second) {
                clips.push_back(std::move(clip));
            } else if (std::vector<int>& earlier = clips[known.first->second].frames; earlier != clip.frames) {
                earlier.insert(earlier.end(), clip.frames.begin(), clip.frames.end());
                std::stable_sort(earlier.begin(), earlier.end(), [&](int a, int b) {
                    return naturally_before(sheet.frames[a].name, sheet.frames[b].name);
                });
            }
        }
    }
    return clips;
}

AsepriteTimeline aseprite_timeline(Load& load, const Path& file, const Value& root) {
    AsepriteTimeline timeline;
    for (const Value& entry : root["frames"].items()) {
        const Value duration = entry["duration"];
        const bool timed = duration && duration.number() != 0;
        if (duration && !timed) {
            load.warn(file, "frame ", timeline.durations.size(), " lasts 0 ms, and was given 100");
        }
        timeline.durations.push_back(timed ? duration_in(duration) : FrameTime{});
    }
    for (const Value& tag : root["meta"]["frameTags"].items()) {
        timeline.tags.push_back({tag["name"].text(), tag["from"].integer(), tag["to"].integer(),
                                 direction_in(tag["direction"]), tag["repeat"].integer_or(0)});
    }
    for (const Value& entry : root["meta"]["slices"].items()) {
        Slice& slice = timeline.slices.emplace_back(Slice{entry["name"].text()});
        for (const Value& key : entry["keys"].items()) {
            slice.keys.push_back({key["frame"].integer_or(0), key["bounds"].rect(),
                                  key["pivot"] ? std::optional(key["pivot"].point()) : std::nullopt,
                                  key["center"] ? std::optional(key["center"].rect()) : std::nullopt});
        }
    }
    return timeline;
}

/// Tags count frames in the file's order, which a tool that sorts or shuffles keys does not keep.
void warn_if_reordered(Load& load, const Path& file, const std::vector<Frame>& frames) {
    const auto letters = [](std::string name) {
        std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
        return name;
    };
    for (std::size_t i = 1; i < frames.size(); ++i) {
        if (letters(frames[i].name) != letters(frames[0].name)) {
            return;
        }
    }
    const auto before = [](const Frame& a, const Frame& b) { return naturally_before(a.name, b.name); };
    if (const auto stray = std::is_sorted_until(frames.begin(), frames.end(), before); stray != frames.end()) {
        load.warn(file, "frame \"", stray->name,
                  "\" is out of order; clips follow the file's order, so if a tool reordered the keys, export again");
    }
}

bool is_from_aseprite(const Value& root) {
    return root["frames"].size() > 0 && (root["meta"]["frameTags"] || root["frames"].items()[0]["duration"]);
}

} // namespace

SheetData read_json_atlas(Load& load, const Path& file, Json& json) {
    upgrade(load, file, json);
    std::deque<Document> documents;
    documents.push_back({file, std::move(json)});
    const Value root(load, file, documents[0].json);
    const Value ours = root["flipbook"];
    if (is_description(root)) {
        return read_description(load, file, ours);
    }
    std::vector<Page> pages;
    Load counter = load.fresh();
    for (const Value& texture : root["textures"].items()) {
        add_page(counter, file, texture["frames"], texture, pages);
    }
    const bool multi_atlas = !pages.empty();
    if (!multi_atlas) {
        follow_multipack(load, documents);
        for (const Document& document : documents) {
            const Value pack(load, document.path, document.json);
            add_page(counter, document.path, pack["frames"], pack["meta"], pages);
        }
    }
    if (const std::optional<double> scale = number_in(root["meta"]["scale"].text()); scale && scale != 1) {
        load.warn(file,
                  "meta.scale is not applied; to show the art at the size that PixiJS gives it, divide each "
                  "sprite's scale by ",
                  *scale);
    }
    SheetData sheet = frames_of(load, pages);
    if (ours) {
        return restore_packed(load, file, ours, sheet);
    }
    if (!multi_atlas && documents.size() == 1 && is_from_aseprite(root)) {
        AsepriteTimeline timeline = aseprite_timeline(load, file, root);
        if (!follow_split_export(load, file, sheet.frames, timeline)) {
            warn_if_reordered(load, file, sheet.frames);
        }
        apply(load, file, std::move(timeline), sheet);
        return sheet;
    }
    sheet.clips = pixi_animations(load, documents, sheet);
    if (sheet.clips.empty()) {
        sheet.clips = clips_from_names(load, pages);
    }
    return sheet;
}

} // namespace flipbook::detail
