#include "apps/demo/scenes/scenes.hpp"

namespace flipbook::app {

std::vector<Show> demo_shows(std::string_view scene, const SheetArguments& sheet, const Path& town_map) {
    std::vector<Show> shows;
    const auto add = [&](const char* name, auto load, auto open) {
        if (scene == name) {
            shows.push_back(
                {name, [open, chosen = load(sheet)](const Loader& loader) { return open(loader, chosen); }});
        } else {
            shows.push_back({name, [=](const Loader& loader) { return open(loader, load({})); }});
        }
    };
    add("dog", dog_sheet, dog_scene);
    add("strip", strip_sheet, strip_scene);
    add("effect", effect_sheet, effect_scene);
    add("particles", particles_sheet, particles_scene);
    add("ninja", ninja_sheet, ninja_scene);
    add("walker", walker_sheet, walker_scene);
    add("town", town_sheet,
        [town_map](const Loader& loader, const Sheet& dogs) { return town_scene_in(loader, dogs, town_map); });
    return shows;
}

} // namespace flipbook::app
