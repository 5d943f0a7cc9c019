// The data of an EaselJS SpriteSheet.

#include "formats/atlas/regions.hpp"
#include "formats/format_table.hpp"

namespace flipbook::detail {
namespace {

/// Each is [x, y, width, height, image, pivot's x, pivot's y], and the last three are 0 if they are left out.
void add_listed_frames(RegionCutter& cutter, const Value& frames, std::size_t images) {
    int index = 0;
    for (const Value& entry : frames.items()) {
        Region region = plain_region(std::to_string(index++), entry.rect());
        const std::vector<Value> parts = entry.items();
        const auto coordinate = [&](std::size_t at) {
            return at < parts.size() ? std::clamp(parts[at].number_or(0), -1e20, 1e20) : 0;
        };
        region.pivot = Vec2{coordinate(5), coordinate(6)};
        cutter.add(parts.size() > 4 ? parts[4].index(images, "image") : 0, std::move(region));
    }
}

/// One grid that runs on from each image to the next.
void add_grid_frames(RegionCutter& cutter, const Value& grid, std::size_t images) {
    const Size cell{grid["width"].integer(), grid["height"].integer()};
    const int margin = grid["margin"].integer_or(0);
    const int spacing = grid["spacing"].integer_or(0);
    if (is_empty(whole(cell)) || margin < 0 || spacing < 0) {
        grid.refuse("cannot have cells of ", cell, ", margin ", margin, " and spacing ", spacing);
    }
    const int count = grid["count"].integer_or(0);
    int index = 0;
    for (int page = 0; page < static_cast<int>(images); ++page) {
        const Size size = cutter.size_of_page(page);
        for (int y = margin; y <= size.height - margin - cell.height; y += cell.height + spacing) {
            for (int x = margin; x <= size.width - margin - cell.width && (count <= 0 || index < count);
                 x += cell.width + spacing) {
                Region region = plain_region(std::to_string(index++), {x, y, cell.width, cell.height});
                region.pivot = Vec2{std::clamp(grid["regX"].number_or(0), -1e20, 1e20),
                                    std::clamp(grid["regY"].number_or(0), -1e20, 1e20)};
                cutter.add(page, std::move(region));
            }
        }
    }
}

/// Whether the value of "next" sends the animation back to its own start.
bool leads_to_itself(const Value& next, const std::string& name) {
    return next.kind() == Json::Kind::boolean ? next.flag() : next && next.text() == name;
}

/// An animation is a frame, or [first, last, next, speed], or {"frames", "next", "speed"}.
Clip easel_clip(Load& load, const Path& file, const Value& animation, std::size_t frames, double rate) {
    Clip clip{animation.key()};
    double speed = 0;
    bool loops = true;
    if (animation.kind() == Json::Kind::array && animation.size() > 0) {
        const std::vector<Value> parts = animation.items();
        const int first = parts[0].index(frames, "frame");
        const int count = std::max((parts.size() > 1 ? parts[1].index(frames, "frame") : first) - first + 1, 0);
        load.count_entries(file, count);
        clip = clip_of_range(clip.name, first, count);
        loops = parts.size() < 3 || leads_to_itself(parts[2], clip.name);
        speed = parts.size() > 3 ? parts[3].number_or(0) : 0;
    } else if (animation.kind() == Json::Kind::object) {
        const Value listed = animation["frames"];
        load.count_entries(file, static_cast<std::int64_t>(listed.size()));
        for (const Value& frame : listed.kind() == Json::Kind::array ? listed.items() : std::vector{listed}) {
            clip.frames.push_back(frame.index(frames, "frame"));
        }
        loops = !animation.has("next") || leads_to_itself(animation["next"], clip.name);
        speed = animation["speed"].number_or(0);
    } else {
        clip.frames = {animation.index(frames, "frame")};
    }
    clip.repeat = loops ? 0 : 1;
    clip.durations = {animation.time([&] { return FrameTime::fps(rate * (speed > 0 ? speed : 1)); })};
    return clip;
}

/// TexturePacker makes each picture an animation of one frame, so as to give it a name.
void regroup_named_frames(Load& load, const Path& file, SheetData& sheet) {
    std::vector<NamedFrame> names;
    for (const Clip& clip : sheet.clips) {
        if (clip.frames.size() != 1) {
            return;
        }
        names.push_back({clip.name, clip.frames[0]});
    }
    for (const NamedFrame& named : names) {
        sheet.frames[named.frame].name = named.name;
    }
    sheet.clips = clips_from_names(load, file, names, NamesOf::atlas_frames);
}

} // namespace

SheetData read_easel_atlas(Load& load, const Path& file, Json& json) {
    const Value root(load, file, json);
    RegionCutter cutter(load);
    const std::size_t images = root["images"].size();
    if (images == 0) {
        root["images"].refuse("is empty");
    }
    for (const Value& image : root["images"].items()) {
        cutter.open({file, image.text(), images == 1});
    }
    (root["frames"].kind() == Json::Kind::array ? add_listed_frames : add_grid_frames)(cutter, root["frames"], images);
    SheetData sheet = cutter.cut();
    const double given_rate = root["framerate"].number_or(0);
    const double rate = given_rate > 0 ? given_rate : 1000 / FrameTime{}.milliseconds();
    sheet.frame_time = root["framerate"].time([&] { return FrameTime::fps(rate); });
    for (const Value& animation : root["animations"].items()) {
        sheet.clips.push_back(easel_clip(load, file, animation, sheet.frames.size(), rate));
    }
    regroup_named_frames(load, file, sheet);
    if (sheet.clips.empty()) {
        sheet.clips.push_back(clip_of_range(default_clip, 0, static_cast<int>(sheet.frames.size())));
    }
    for (Clip& clip : sheet.clips) {
        clip.durations = clip.durations.empty() ? std::vector{sheet.frame_time} : clip.durations;
    }
    return sheet;
}

} // namespace flipbook::detail
