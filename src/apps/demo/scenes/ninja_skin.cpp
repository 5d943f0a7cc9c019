// Gives any folder of frames the ninja's eleven clips, with planted feet, a marker and a sword.

#include "apps/demo/scenes/scenes.hpp"
#include "apps/shell/open_sheet.hpp"

namespace flipbook::app {
namespace {

/// Under the middle of the opaque bounds, on its lowest row: where the feet are if the file does not say.
Vec2 footing_in(const Sheet& sheet, const Clip& clip) {
    const Image image = sheet.image(clip.frames[0]);
    double moment = 0;
    double mass = 1e-9;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        moment += image.pixels[i].a * (static_cast<double>(i % image.size.width) + 0.5);
        mass += image.pixels[i].a;
    }
    int bottom = 0;
    for (const int index : clip.frames) {
        bottom = std::max(bottom, sheet.frames()[index].trim.y + sheet.frames()[index].trim.height);
    }
    return {moment / mass, bottom};
}

void add_sword(Frame& frame, Vec2 pivot, int height) {
    frame.boxes.push_back(
        {"sword", {static_cast<int>(pivot.x), static_cast<int>(pivot.y) - height, height * 3 / 4, height * 4 / 5}});
}

} // namespace

Sheet ninja_sheet(const SheetArguments& arguments) {
    SheetArguments chosen = arguments;
    if (chosen.paths.empty()) {
        chosen.options.anchor = Vec2{0.5, 1};
    }
    return as_ninja(open_sheet_or(chosen, "ninja/indigo", {.frame_time = FrameTime::ticks(4)}));
}

Sheet as_ninja(const Sheet& sheet) {
    const int idle = sheet.find_clip("idle").value_or(0);
    std::vector<Frame> frames = sheet.frames();
    const int height = frames[sheet.clips()[idle].frames[0]].size.height;
    std::vector<Clip> clips;
    for (const std::string_view name :
         {"idle", "run", "jump", "slide", "glide", "climb", "dead", "attack", "throw", "jump-attack", "jump-throw"}) {
        const std::optional<int> found = sheet.find_clip(name);
        Clip& clip = clips.emplace_back(sheet.clips()[found.value_or(idle)]);
        clip.name = name;
        clip.repeat = 0;
        const Frame& first = frames[clip.frames[0]];
        if (!clip.pivot && first.pivot == Vec2{first.size.width, first.size.height} * 0.5F) {
            clip.pivot = footing_in(sheet, clip);
        }
        const int count = static_cast<int>(clip.frames.size());
        if (name.ends_with("throw")) {
            clip.markers = {{"release", count * 4 / 10}};
        }
        for (int place = count * 3 / 10; name.ends_with("attack") && place <= count / 2; ++place) {
            Frame& frame = frames[clip.frames[place]];
            add_sword(frame, clip.pivot.value_or(frame.pivot), height);
        }
    }
    return sheet.with_frames(std::move(frames)).with_clips(std::move(clips));
}

} // namespace flipbook::app
