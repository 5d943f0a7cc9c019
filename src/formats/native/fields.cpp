#include "formats/native/fields.hpp"

#include "base/direction.hpp"
#include "base/hex_color.hpp"
#include "formats/frame_names.hpp"
#include "formats/io/text.hpp"

#include <cmath>

namespace flipbook::detail {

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

// A stored file may hold anything there.
std::optional<Borders> borders_in(Load& load, const Path& file, const Value& holder) {
    const Value borders = holder["borders"];
    const std::vector<Value> widths = borders.kind() == Json::Kind::array ? borders.items() : std::vector<Value>();
    const auto is_number = [](const Value& width) {
        return width.kind() == Json::Kind::number || (width.kind() == Json::Kind::string && number_in(width.text()));
    };
    if (widths.size() == 4 && std::all_of(widths.begin(), widths.end(), is_number)) {
        return Borders{widths[0].integer(), widths[1].integer(), widths[2].integer(), widths[3].integer()};
    }
    if (borders) {
        load.warn(file, "\"borders\" should be [left, top, right, bottom], and was ignored");
    }
    return std::nullopt;
}

Direction direction_in(const Value& value) {
    const std::string name = value ? lower_ascii(trimmed(value.text())) : "forward";
    const auto found = std::find(direction_names.begin(), direction_names.end(), name);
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

} // namespace flipbook::detail
