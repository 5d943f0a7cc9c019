#pragma once

#include "formats/io/text.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace flipbook::detail {

using OutputJson = nlohmann::ordered_json;

/// A name on the disk need not be UTF-8, and JSON must be.
inline std::string json_safe(const std::string& name) {
    if (!is_utf8(name)) {
        not_utf8(path_from(name), "this name");
    }
    return name;
}

/// 100, not 100.0.
inline OutputJson json_number(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? OutputJson(static_cast<std::int64_t>(value))
                                                                : OutputJson(value);
}

inline OutputJson json_point(Vec2 point) {
    return OutputJson::array({json_number(point.x), json_number(point.y)});
}

inline void add_borders(OutputJson& holder, const std::optional<Borders>& borders) {
    if (borders) {
        holder["borders"] = {borders->left, borders->top, borders->right, borders->bottom};
    }
}

inline OutputJson json_box(const Box& box) {
    OutputJson out{{"name", json_safe(box.name)}, {"rect", {box.rect.x, box.rect.y, box.rect.width, box.rect.height}}};
    add_borders(out, box.borders);
    return out;
}

} // namespace flipbook::detail
