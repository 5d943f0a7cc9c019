#pragma once

#include "apps/shell/open_sheet.hpp"
#include "apps/shell/stage/stage.hpp"

namespace flipbook::app {

/// All of them. `sheet` is for the one named `scene`, and is loaded at once, so that it fails before a window opens.
std::vector<Show> demo_shows(std::string_view scene, const SheetArguments& sheet, const Path& town_map = {});

// Each scene has a function that loads its sheet, with no context, and one that sets it up.

Sheet dog_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> dog_scene(const Loader& loader, const Sheet& sheet);

Sheet strip_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> strip_scene(const Loader& loader, const Sheet& sheet);

Sheet effect_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> effect_scene(const Loader& loader, const Sheet& sheet);

/// The confetti's.
Sheet particles_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> particles_scene(const Loader& loader, const Sheet& sheet);

Sheet ninja_sheet(const SheetArguments& arguments);
/// A copy with exactly the ninja's clips; idle stands in for any that it lacks.
Sheet as_ninja(const Sheet& sheet);
std::unique_ptr<Scene> ninja_scene(const Loader& loader, const Sheet& sheet);

Sheet walker_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> walker_scene(const Loader& loader, const Sheet& sheet);

/// The dogs'. Their clips are "idle", "walk" and "sit", or a grid's first three rows.
Sheet town_sheet(const SheetArguments& arguments);
std::unique_ptr<Scene> town_scene(const Loader& loader, const Sheet& sheet);
/// With the map in that file, which it follows as it is saved; with no path, the built-in one.
std::unique_ptr<Scene> town_scene_in(const Loader& loader, const Sheet& sheet, const Path& map);

} // namespace flipbook::app
