#include "dogs.hpp"

#include "workload.hpp"

namespace flipbook::bench {
namespace {

Sheet with_uneven_copies(const Sheet& sheet) {
    std::vector<Clip> clips = sheet.clips();
    for (Clip clip : sheet.clips()) {
        clip.name += " (uneven)";
        for (std::size_t i = 0; i < clip.durations.size(); ++i) {
            clip.durations[i] = FrameTime::ms(static_cast<double>(35 + 30 * (i % 3)));
        }
        clips.push_back(std::move(clip));
    }
    return sheet.with_clips(clips);
}

} // namespace

Dogs::Dogs(const Sheet& sheet, std::size_t count, float scale, Feature feature)
    : sprites(count), sheet_(with_uneven_copies(sheet)) {
    const bool everything = feature == Feature::everything;
    const auto all_use = [&](Feature wanted) { return everything || feature == wanted; };
    const auto some_use = [&](Feature wanted) { return everything ? random_() % 4 == 0 : feature == wanted; };
    options = {all_use(Feature::smooth) ? Filter::smooth : Filter::nearest,
               all_use(Feature::sorted) ? Sort::y : Sort::layer};
    camera = {screen, {screen.width / 2, screen.height / 2}, 1, all_use(Feature::turned) ? 0.1F : 0};
    for (Sprite& dog : sprites) {
        const std::size_t clip =
            random_() % sheet.clips().size() + (some_use(Feature::uneven) ? sheet.clips().size() : 0);
        const PlayOptions play{.repeat = some_use(Feature::one_shot) ? 1 : 0,
                               .speed = everything ? between(0.5F, 2) : 1};
        dog.playback = some_use(Feature::held)
                           ? sheet_.hold(static_cast<int>(random_() % sheet.frames().size()))
                           : sheet_.play(clip, -Time(static_cast<int>(random_() % 2'000'000)), play);
        dog.position = {between(0, screen.width), between(0, screen.height)};
        dog.scale = {random_() % 2 == 0 ? scale : -scale, scale};
        dog.tint.g = all_use(Feature::tinted) ? static_cast<std::uint8_t>(random_()) : dog.tint.g;
        dog.rotation = all_use(Feature::rotated) ? between(0, 6.28F) : 0;
    }
}

void Dogs::join(Renderer& renderer) {
    const SheetId id = renderer.upload(sheet_);
    for (Sprite& dog : sprites) {
        dog.sheet = id;
    }
}

void Dogs::shuffle() {
    for (Sprite& dog : sprites) {
        dog.position += {between(-1, 1), between(-1, 1)};
    }
}

} // namespace flipbook::bench
