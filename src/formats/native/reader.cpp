#include "formats/native/reader.hpp"

#include "base/direction.hpp"
#include "base/hex_color.hpp"
#include "formats/frame_names.hpp"
#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"
#include "formats/native/version.hpp"

#include <cmath>
#include <map>

namespace flipbook::detail {
namespace {

std::optional<FrameTime> rate_in(const Value& holder) {
    if (const Value fps = holder["fps"]) {
        return fps.time([&] { return FrameTime::fps(fps.number()); });
    }
    if (const Value ticks = holder["ticks"]) {
        return ticks.time([&] { return FrameTime::ticks(ticks.integer()); });
    }
    return holder["ms"] ? std::optional(duration_in(holder["ms"])) : std::nullopt;
}

Color color_in(const Value& value) {
    const std::optional<Color> color = color_from(value.text());
    if (!color) {
        value.refuse("should be a colour such as \"ff00ff\"");
    }
    return *color;
}

/// Release 0.1 ignored this key, so a file may hold anything there.
std::optional<Borders> borders_in(Load& load, const Path& file, const Value& holder) {
    const Value borders = holder["borders"];
    const std::vector<Value> widths = borders.kind() == Json::Kind::array ? borders.items() : std::vector<Value>();
    const auto is_number = [](const Value& width) { return width.kind() == Json::Kind::number; };
    if (widths.size() == 4 && std::all_of(widths.begin(), widths.end(), is_number)) {
        return Borders{widths[0].integer(), widths[1].integer(), widths[2].integer(), widths[3].integer()};
    }
    if (borders) {
        load.warn(file, "\"borders\" should be [left, top, right, bottom], and was ignored");
    }
    return std::nullopt;
}

void annotate(Load& load, const Path& file, const Value& entry, Frame& frame) {
    frame.name = entry["name"] ? entry["name"].text() : frame.name;
    frame.pivot = entry["pivot"] ? entry["pivot"].point() : frame.pivot;
    frame.borders = entry["borders"] ? borders_in(load, file, entry) : frame.borders;
    load.count_entries(file, static_cast<std::int64_t>(entry["boxes"].size()));
    for (const Value& box : entry["boxes"].items()) {
        frame.boxes.push_back({box["name"].text(), box["rect"].rect(), borders_in(load, file, box)});
    }
}

Clip clip_in(Load& load, const Path& file, const Value& entry, const SheetData& sheet) {
    Clip clip;
    if (const Value row = entry["row"]; row && !entry["frames"]) {
        clip = row.text() == every_row ? whole_grid_clip(sheet)
                                       : sheet.clips[row.index(static_cast<std::size_t>(sheet.grid.rows), "rows")];
    }
    load.count_entries(file, std::ssize(clip.frames) + static_cast<std::int64_t>(entry["frames"].size()));
    for (const Value& frame : entry["frames"].items()) {
        clip.frames.push_back(frame.index(sheet.frames.size(), "frames"));
    }
    clip.name = entry["name"] ? entry["name"].text() : clip.name;
    for (const Value& duration : entry["durations"].items()) {
        clip.durations.push_back(duration_in(duration));
    }
    if (const std::optional<FrameTime> rate = rate_in(entry); rate && clip.durations.empty()) {
        clip.durations = {*rate};
    }
    clip.direction = direction_in(entry["direction"]);
    clip.repeat = entry["repeat"].integer_or(0);
    if (entry["pivot"]) {
        clip.pivot = entry["pivot"].point();
    }
    for (const Value& marker : entry["markers"].items()) {
        clip.markers.push_back({marker["name"].text(), marker["frame"].integer()});
    }
    return clip;
}

void read_clips(Load& load, const Path& file, const Value& ours, SheetData& sheet) {
    std::vector<Clip> clips;
    for (const Value& entry : ours["clips"].items()) {
        clips.push_back(clip_in(load, file, entry, sheet));
    }
    if (!clips.empty()) {
        sheet.clips = std::move(clips);
    }
}

SheetOptions cutting_options(const Value& ours, SheetOptions options) {
    if (!cuts(options)) {
        const Value grid = ours["grid"];
        options.grid = {grid["cell_width"].integer_or(0), grid["cell_height"].integer_or(0),
                        grid["columns"].integer_or(0),    grid["rows"].integer_or(0),
                        grid["margin"].integer_or(0),     grid["spacing"].integer_or(0)};
        for (auto [key, field] :
             {std::pair{"margin_y", &options.grid.margin_y}, {"spacing_y", &options.grid.spacing_y}}) {
            *field = grid[key] ? std::optional(grid[key].integer()) : std::nullopt;
        }
        if (grid && options.grid == Grid{}) {
            grid.refuse("needs cell_width and cell_height, or columns");
        }
        for (const Value& rect : ours["rects"].items()) {
            options.rects.push_back(rect.rect());
        }
    }
    if (!options.color_key && ours["color_key"]) {
        options.color_key = color_in(ours["color_key"]);
    }
    options.premultiplied |= ours["premultiplied"].flag();
    return options;
}

} // namespace

Direction direction_in(const Value& value) {
    const std::string name = value ? lower_ascii(trimmed(value.text())) : "forward";
    const auto* found = std::find(direction_names.begin(), direction_names.end(), name);
    if (found == direction_names.end()) {
        value.refuse("should be forward, reverse, pingpong or pingpong_reverse, not \"", value.text(), "\"");
    }
    return static_cast<Direction>(found - direction_names.begin());
}

FrameTime duration_in(const Value& value) {
    const std::string text = value.text();
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) {
        return value.time([&] { return FrameTime::ms(value.number()); });
    }
    const auto part = [&](std::string_view written) {
        const double number = number_in(written).value_or(0);
        return std::abs(number) < 1e15 && number == std::floor(number) ? static_cast<std::int64_t>(number) : 0;
    };
    return value.time([&] { return FrameTime::ticks(part(text.substr(0, slash)), part(text.substr(slash + 1))); });
}

void check_version(const Path& file, const Value& ours) {
    const int version = ours["version"].integer();
    if (version != format_version) {
        fail(ErrorCode::unsupported, file, ": it has format version ", version,
             ", and this release of flipbook reads version ", format_version);
    }
}

SheetData read_description(Load& load, const Path& file, const Value& ours) {
    const SheetOptions options = cutting_options(ours, load.options());
    const Still still(load, load.described().empty() ? read_linked(load, file, ours["image"].text(), true)
                                                     : load.read(load.described()));
    plan_cut(load, file, still.size(), options);
    SheetData sheet =
        cut(load, still.path(), prepared(still.decode(), options.color_key, options.premultiplied), options);
    sheet.described = true;
    sheet.frame_time = rate_in(ours).value_or(FrameTime{});
    if (ours["anchor"]) {
        const Vec2 anchor = ours["anchor"].point();
        for (Frame& frame : sheet.frames) {
            frame.pivot = pivot_at(anchor, frame.size);
        }
    }
    for (const Value& entry : ours["frames"].items()) {
        annotate(load, file, entry, sheet.frames[entry["index"].index(sheet.frames.size(), "frames")]);
    }
    read_clips(load, file, ours, sheet);
    return sheet;
}

SheetData restore_packed(Load& load, const Path& file, const Value& ours, const SheetData& atlas) {
    std::map<std::string_view, std::size_t> unused;
    for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
        unused.emplace(atlas.frames[i].name, i);
    }
    SheetData sheet;
    for (const Value& entry : ours["frames"].items()) {
        const auto found = unused.find(entry["key"].text());
        if (found == unused.end()) {
            entry.refuse("names frame \"", entry["key"].text(), "\", which the atlas lacks or which was named before");
        }
        sheet.pictures.push_back(atlas.pictures[found->second]);
        annotate(load, file, entry, sheet.frames.emplace_back(atlas.frames[found->second]));
        unused.erase(found);
    }
    read_clips(load, file, ours, sheet);
    return sheet;
}

} // namespace flipbook::detail
