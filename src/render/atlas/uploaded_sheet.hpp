#pragma once

#include "base/memory.hpp"
#include "render/atlas/atlas_tiles.hpp"
#include "render/atlas/sheet_traits.hpp"
#include "render/range_table.hpp"
#include "sheet/access.hpp"

namespace flipbook::detail {

/// One frame at one mipmap level. It is sent when its sheet is uploaded, so that a sprite need only name it.
/// shaders/lib/frames.glsl reads it.
struct alignas(32) FrameEntry {
    using Pair = std::array<std::uint16_t, 2>;
    static constexpr std::uint8_t transposed = 0x80;

    /// In the texels of level 0.
    Vec2 pivot{};
    /// The part of the frame that is not transparent. Its size is 0 in an empty frame.
    Pair trim_corner{};
    Pair trim_size{};
    Pair frame_size{1, 1};
    /// With `trim_size`, the UV rectangle, in texels of the atlas page. If the tile is `transposed`, a point's x and y
    /// are swapped just before it is sampled.
    Pair atlas_corner{};
    std::uint16_t page = 0;
    std::uint8_t mip_levels = 1;
    /// The sheet's `Filter` plus the frame's `Field` plus 1, or 0; and `transposed`.
    std::uint8_t flags = 0;
    /// How many entries further on the next level is.
    std::uint32_t level_stride = 0;

    [[nodiscard]] bool is_transposed() const { return flags >= transposed; }
    bool operator==(const FrameEntry&) const = default;
};

static_assert(sizeof(FrameEntry) == 2 * texel_bytes);

/// A sheet as a renderer holds it: its tiles, and its rows of the shared tables.
struct UploadedSheet {
    /// A frame as some clip shows it.
    struct PivotedFrame {
        int frame = 0;
        Vec2 pivot{};
    };

    UploadedSheet(const Sheet& source, bool trim);

    /// The rows of the frame table, at level 0, for a held frame and for a place in a clip.
    [[nodiscard]] std::uint32_t entry_of_frame(int frame) const { return frame_rows.first + frame; }
    [[nodiscard]] std::uint32_t entry_in_clip(int clip, int frame_x) const;
    /// The same, from `Sheet::pose`. It is 0, the placeholder, if the clip is missing.
    [[nodiscard]] std::uint32_t entry_at(const PlaybackState& playback, Time now) const;

    /// No corner of a frame that the playback can show lies farther from its pivot.
    [[nodiscard]] float radius_of(const PlaybackState& playback) const;

    [[nodiscard]] std::optional<Filter> filter() const { return Access::data(sheet).filter; }
    [[nodiscard]] SheetTraits traits() const {
        const SheetData& data = Access::data(sheet);
        return {data.filter, data.pictures[0].is_on_gpu, !data.fields.empty()};
    }

    [[nodiscard]] std::size_t entry_count() const { return pivoted_frames.size() * mip_levels.size(); }
    /// The tiles must have their places in the atlas.
    void write_entries(std::span<FrameEntry> rows) const;

    Sheet sheet;
    std::vector<AtlasTiles> mip_levels;
    /// Each frame with its own pivot, and then the frames of each clip that sets another.
    std::vector<PivotedFrame> pivoted_frames;
    /// Where such a clip begins in `pivoted_frames`.
    std::vector<std::uint32_t> clip_starts;
    /// No corner of any frame lies farther from its pivot.
    float radius = 0;
    /// The same for each frame when it is held, and then for each clip. Those that are not much less than `radius` are
    /// rounded up to it, so that a change of clip seldom changes a sprite's bounds.
    std::vector<float> radii;

    /// The store's revision when this arrived, which tells it from other art under the same id.
    std::uint64_t revision = 0;
    TableRange frame_rows;
    TableRange clip_rows;
    TableRange beat_rows;
    TableRange radius_rows;
};

} // namespace flipbook::detail
