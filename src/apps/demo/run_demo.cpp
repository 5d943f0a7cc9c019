#include "apps/demo/scenes/scenes.hpp"
#include "apps/demo/stress/stress.hpp"
#include "apps/shell/stage/play.hpp"

namespace flipbook::app {

void demo(const std::string& scene, const SheetArguments& sheet, const Path& town_map, const RunArguments& run) {
    const std::vector<Show> shows = demo_shows(scene, sheet, town_map);
    play(shows, index_of(shows, scene), run);
}

void stress(StressArguments arguments, const SheetArguments& sheet, RunArguments run) {
    if (arguments.find) {
        arguments.field = arguments.no_occlusion = run.no_vsync = run.until_done = true;
        // The software path leaves out dogs that cover no pixel.
        arguments.path = arguments.path == RenderPath::automatic ? RenderPath::gpu : arguments.path;
    }
    // The panel can turn it on. It would halve the software path's speed.
    run.depth_buffer = arguments.depth || (!run.headless && arguments.path != RenderPath::software);
    play({stress_show(dog_sheet(sheet), std::make_shared<StressSettings>(StressSettings{arguments}), run,
                      [](bool on) { glfwSwapInterval(on ? 1 : 0); })},
         0, run);
}

} // namespace flipbook::app
