#pragma once

#include "formats/io/value.hpp"

// The "frames" and "clips" of a description, laid over the art's own.
namespace flipbook::detail {

/// An edit that the art, as it now is, has no place for.
struct Misfit {
    enum List { frames, clips };
    List list = frames;
    /// Its place in that list of the description.
    int entry = 0;
    std::string cause{};
};

struct ClipOrigin {
    /// Its place in the description's "clips".
    std::optional<int> entry{};
    /// The art's clip that it starts from.
    std::optional<int> art_clip{};
    /// For each of the entry's "times", its place in the clip.
    std::vector<std::optional<int>> places_of_times{};
};

struct EditedSheet {
    std::vector<Frame> frames{};
    std::vector<Clip> clips{};
    /// One for each clip.
    std::vector<ClipOrigin> origins{};
    /// For each entry of the description's "frames", the frame that it changes.
    std::vector<std::optional<int>> frame_of_entry{};
    std::vector<Misfit> misfits{};
};

/// Each entry of a description names its frame. A packed atlas has one for every frame.
enum class FrameEntries { by_reference, in_order };

/// `grid` is the one that cut the frames, if any did.
EditedSheet apply_edits(Load& load, const Path& file, const Value& ours, std::vector<Frame> frames,
                        const std::vector<Clip>& clips, const Grid& grid,
                        FrameEntries entries = FrameEntries::by_reference);

} // namespace flipbook::detail
