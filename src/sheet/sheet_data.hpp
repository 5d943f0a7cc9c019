#pragma once

#include "base/file_stamp.hpp"
#include "sheet/field.hpp"
#include "sheet/known_clips.hpp"
#include "sheet/picture.hpp"

#include <flipbook/error.hpp>
#include <flipbook/sheet.hpp>

#include <map>
#include <utility>

namespace flipbook::detail {

/// What a Tiled tileset says that frames and clips cannot.
struct TilesetNotes {
    Size cell{};
    Vec2 offset{};
    /// Those that the reader made: its animations or, if it has none, its rows.
    std::vector<Clip> clips{};
    /// By the name of each animation, the tile that plays it.
    std::map<std::string, int> owners{};
};

struct SheetData {
    /// What messages call the sheet.
    std::string source;
    std::vector<Frame> frames;
    std::vector<Picture> pictures;
    /// One for each frame, or empty if all are plain pictures. If not empty, the filter is `smooth`.
    std::vector<Field> fields;
    std::vector<Clip> clips;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files;
    std::shared_ptr<const std::vector<FileStamp>> stamps;
    Grid grid;
    std::vector<ArtLayer> layers;
    std::optional<TilesetNotes> tileset;
    /// Whether a description, not an atlas, gave the frames.
    bool described = false;
    bool has_sheet_wide_options = false;
    /// For clips that give no durations.
    FrameTime frame_time;
    std::optional<Filter> filter;
    /// Reads its files again, with the same options. Empty if it came from none.
    std::shared_ptr<const std::function<Sheet()>> load_again;
    /// What `with_clips` and `with_frames` have changed, which a reload keeps.
    bool has_given_clips = false;
    std::vector<bool> given_frames;

    // Filled in by `validated`.
    std::vector<Timeline> timelines;
    std::vector<LazyClipId> clip_ids;
    std::vector<NameHash> name_hashes;
    /// Indices, in the order of the part of those hashes that an id holds.
    std::vector<int> clips_by_name;
    /// Of all frames, sorted, and each once.
    std::vector<std::string> box_names;

    [[nodiscard]] std::uint32_t clip_id(int clip) const {
        return clip_ids[clip].get(name_hashes[clip], timelines[clip]);
    }

    /// For a sheet that is made of another, and so is outdated when that is.
    void take_origin_of(const SheetData& other) {
        source = other.source;
        files = other.files;
        stamps = other.stamps;
        filter = other.filter;
    }

    /// Trims the picture, and sets the pivot to its centre.
    Frame& add_frame(std::string name, Picture picture);
};

inline Vec2 pivot_at(Vec2 anchor, Size size) {
    return {anchor.x * static_cast<float>(size.width), anchor.y * static_cast<float>(size.height)};
}

/// Safe for any values that a file may hold.
inline Borders borders_around(Rect middle, Size size) {
    const auto rest = [](std::int64_t length, int start, int taken) {
        return static_cast<int>(std::clamp<std::int64_t>(length - start - taken, -1, INT32_MAX));
    };
    return {middle.x, middle.y, rest(size.width, middle.x, middle.width), rest(size.height, middle.y, middle.height)};
}

/// The most clips in a sheet, frames in a clip and passes of a clip that a playback can count.
constexpr int playback_limit = 65'534;

/// Throws `not_found` unless `index` is below `count`. `what` is "frame", "row" or the like.
void require_index(const SheetData& sheet, const char* what, int index, std::int64_t count);

/// The frame's box of that name, which is matched as a clip's is; null if it has none. Throws `not_found` if no frame
/// has.
const Box* box_in(const SheetData& sheet, int frame, std::string_view name);

/// The sheet as its files are now; the same if it came from none.
Sheet reloaded(const Sheet& sheet);

/// The one way to make a `Sheet`. A fault throws with `blame` as its code.
Sheet validated(SheetData data, ErrorCode blame);

} // namespace flipbook::detail
