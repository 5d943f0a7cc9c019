#include "apps/shell/commands.hpp"
#include "apps/shell/json.hpp"

#include <algorithm>

namespace flipbook::app {
namespace {

Json described(const Frame& frame) {
    Json out{{"name", frame.name},
             {"width", frame.size.width},
             {"height", frame.size.height},
             {"pivot", json_point(frame.pivot)},
             {"boxes", Json::array()}};
    for (const Box& box : frame.boxes) {
        out["boxes"].push_back(detail::json_box(box));
    }
    detail::add_borders(out, frame.borders);
    return out;
}

Json described(const Clip& clip) {
    Json out{{"name", clip.name},
             {"frames", clip.frames},
             {"durations_ms", Json::array()},
             {"direction", direction_names[static_cast<std::size_t>(clip.direction)]},
             {"repeat", clip.repeat},
             {"pivot", clip.pivot ? json_point(*clip.pivot) : Json()},
             {"markers", Json::array()}};
    for (const FrameTime duration : clip.durations) {
        out["durations_ms"].push_back(json_number(duration.milliseconds()));
    }
    for (const Marker& marker : clip.markers) {
        out["markers"].push_back({{"name", marker.name}, {"frame", marker.frame_x}});
    }
    return out;
}

void print_json(const Sheet& sheet) {
    Json out{{"frames", Json::array()}, {"clips", Json::array()}, {"warnings", Json::array()}};
    for (const Frame& frame : sheet.frames()) {
        out["frames"].push_back(described(frame));
    }
    for (const Clip& clip : sheet.clips()) {
        out["clips"].push_back(described(clip));
    }
    for (const std::string& warning : sheet.warnings()) {
        out["warnings"].push_back(warning);
    }
    fmt::print("{}\n", report_text(out));
}

void print_table(const Sheet& sheet) {
    const std::vector<Frame>& frames = sheet.frames();
    const bool uniform =
        std::all_of(frames.begin(), frames.end(), [&](const Frame& frame) { return frame.size == frames[0].size; });
    fmt::print("frames: {}, {}\n", frames.size(), uniform ? message("each ", frames[0].size) : "of several sizes");
    if (const Grid grid = sheet.grid(); grid.columns > 0) {
        const auto both_ways = [](int across, std::optional<int> down) {
            return down ? message(across, " across and ", *down, " down") : message(across);
        };
        fmt::print("grid: {} x {} cells, margin {}, spacing {}\n", grid.columns, grid.rows,
                   both_ways(grid.margin, grid.margin_y), both_ways(grid.spacing, grid.spacing_y));
    }
    fmt::print("\n{:<24} {:>6} {:>9}  {:<16} {}\n", "clip", "frames", "ms", "direction", "plays");
    for (const Clip& clip : sheet.clips()) {
        double total = 0;
        for (const FrameTime duration : clip.durations) {
            total += duration.milliseconds();
        }
        fmt::print("{:<24} {:>6} {:>9.0f}  {:<16} {}\n", printable(clip.name), clip.frames.size(), total,
                   direction_names[static_cast<std::size_t>(clip.direction)],
                   clip.repeat == 0 ? "loop" : message(clip.repeat));
    }
}

} // namespace

void info(const SheetArguments& sheet, bool json) {
    (json ? print_json : print_table)(open_sheet(sheet));
}

} // namespace flipbook::app
