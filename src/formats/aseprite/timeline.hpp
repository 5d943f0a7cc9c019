#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    Direction direction = Direction::forward;
    int repeat = 0;
};

struct Slice {
    /// Holds from its frame until the next key.
    struct Key {
        int frame = 0;
        Rect bounds{};
        /// From the top left of the bounds.
        std::optional<Vec2> pivot{};
        /// Of a nine-slice, and likewise from there.
        std::optional<Rect> middle{};
    };
    std::string name;
    std::vector<Key> keys{};
};

/// What Aseprite's own files and its JSON both say beyond the pixels.
struct AsepriteTimeline {
    std::vector<FrameTime> durations;
    std::vector<Tag> tags;
    std::vector<Slice> slices;
    /// For each frame, the number by which slices know it; none if that is its index.
    std::vector<int> source_frames{};
};

/// Tags become clips, or all the frames one clip if there are none. Slices become boxes and pivots.
void apply(Load& load, const Path& file, AsepriteTimeline timeline, SheetData& sheet);

/// Aseprite's JSON counts a tag's frames as the source file does. An export that splits tags or layers, leaves out
/// empty frames or holds several sprites has them in other places, which only the frames' names tell.
/// This moves the tags there. False if the names show none of that, and nothing was changed.
bool follow_split_export(Load& load, const Path& file, const std::vector<Frame>& frames, AsepriteTimeline& timeline);

} // namespace flipbook::detail
