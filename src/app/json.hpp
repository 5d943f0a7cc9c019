#pragma once

#include "formats/encoding.hpp"

#include <flipbook/geometry.hpp>

#include <nlohmann/json.hpp>

#include <cmath>

namespace flipbook::app {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8, and JSON must be.
inline std::string json_safe(const std::string& name) {
    return detail::is_utf8(name) ? name : detail::decode_text("  " + name).text.substr(2);
}

/// 100, not 100.0.
inline Json json_number(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

inline Json json_point(Vec2 point) {
    return Json::array({json_number(point.x), json_number(point.y)});
}

} // namespace flipbook::app
