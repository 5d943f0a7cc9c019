#pragma once

#include "formats/io/value.hpp"

// The small values that flipbook stores under the key "flipbook". docs/description.md is the specification.
namespace flipbook::detail {

/// From "fps", "ticks" or "ms".
std::optional<FrameTime> rate_in(const Value& holder);
Color color_in(const Value& value);
std::optional<Borders> borders_in(Load& load, const Path& file, const Value& holder);

/// Aseprite's JSON spells these the same way.
Direction direction_in(const Value& value);
FrameTime duration_in(const Value& value);

} // namespace flipbook::detail
