#include "app/scenes/scenes.hpp"
#include "app/stage/play.hpp"

namespace flipbook::app {

void demo(const std::string& scene, const SheetArguments& sheet, const RunArguments& run) {
    std::vector<Show> shows;
    std::size_t first = 0;
    const auto add = [&](const char* name, auto load, auto open) {
        if (scene == name) {
            // The user's sheet is for the scene that they named, and fails before a window opens.
            first = shows.size();
            shows.push_back(
                {name, [open, chosen = load(sheet)](const Loader& loader) { return open(loader, chosen); }});
        } else {
            shows.push_back({name, [=](const Loader& loader) { return open(loader, load({})); }});
        }
    };
    add("dog", dog_sheet, dog_scene);
    add("strip", strip_sheet, strip_scene);
    add("effect", effect_sheet, effect_scene);
    add("ninja", ninja_sheet, ninja_scene);
    add("walker", walker_sheet, walker_scene);
    play(shows, first, run);
}

} // namespace flipbook::app
