#pragma once

#include "apps/shell/open_sheet.hpp"

#include <flipbook/renderer.hpp>

namespace flipbook::app {

struct RunArguments {
    Size size{1280, 720};
    bool headless = false;
    /// Stops after this many, on a fixed step.
    std::optional<int> frames{};
    Path screenshot{};
    Path record{};
    int record_fps = 20;
    bool json = false;
    bool no_vsync = false;
    bool depth_buffer = false;
    /// Runs until the scene is done, with the GPU a frame behind the CPU as in a game.
    bool until_done = false;
    bool force = false;
};

struct StressArguments {
    static constexpr int most_dogs = 10'000'000;

    int count = 10'000;
    float scale = 1;
    std::uint32_t seed = 1;
    bool sort = false;
    bool plain = false;
    bool mixed = false;
    bool no_occlusion = false;
    RenderPath path = RenderPath::automatic;
    /// Nothing is `nearest` in a run that is measured, and else whichever suits the zoom.
    std::optional<Filter> filter{};
    bool resident = false;
    bool still = false;
    bool field = false;
    bool battle = false;
    /// The dogs move by motions.
    bool paths = false;
    Compute compute = Compute::automatic;
    /// Orders by y with the depth buffer.
    bool depth = false;
    /// Frames a second.
    std::optional<double> find{};

    [[nodiscard]] bool is_on_paths() const { return paths && !still; }
};

struct RenderArguments {
    std::optional<int> frame{};
    std::optional<std::string> clip{};
    double at_ms = 0;
    /// If there is one, the file is a font.
    std::optional<std::string> text{};
    std::optional<int> font_size{};
    float scale = 1;
    bool flip = false;
    Filter filter = Filter::nearest;
    Color background{0, 0, 0, 0};
    Path output{};
    bool force = false;
};

struct PackArguments {
    int max_size = 4096;
    int padding = 2;
    Path output{};
    bool force = false;
};

struct RectChange {
    enum Kind { move, add, split, merge, drop };
    Kind kind = move;
    /// Frames, and then any rectangle.
    std::vector<int> numbers{};
};

struct CutArguments {
    /// From 1.
    std::optional<int> guess{};
    bool ink = false;
    std::optional<int> join{};
    bool key_background = false;
    std::vector<RectChange> changes{};
    bool feet = false;
    bool save = false;
    bool force = false;
    bool json = false;
};

void demo(const std::string& scene, const SheetArguments& sheet, const Path& town_map, const RunArguments& run);
void stress(StressArguments arguments, const SheetArguments& sheet, RunArguments run);
void view(const SheetArguments& sheet, const RunArguments& run);
void cut(const SheetArguments& sheet, const CutArguments& arguments);
void info(const SheetArguments& sheet, bool json);
void unpack(const SheetArguments& sheet, const Path& folder, bool force);
void render(const SheetArguments& sheet, const RenderArguments& arguments);
void view_level(const SheetArguments& level, const RunArguments& run);
void info_of_level(const SheetArguments& level, bool json);
void render_level(const SheetArguments& level, const RenderArguments& arguments);
void render_text(const SheetArguments& font, const RenderArguments& arguments);
void pack(const SheetArguments& sheet, const PackArguments& arguments);

} // namespace flipbook::app
