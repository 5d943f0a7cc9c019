#pragma once

#include "formats/aseprite/timeline.hpp"

namespace flipbook::detail {

/// Aseprite's JSON counts a tag's frames as the source file does. An export that splits tags or layers, leaves out
/// empty frames or holds several sprites has them in other places, which only the frames' names tell.
/// This moves the tags there. False if the names show none of that, and nothing was changed.
bool follow_split_export(Load& load, const Path& file, const std::vector<Frame>& frames, AsepriteTimeline& timeline);

} // namespace flipbook::detail
