#pragma once

#include "raster/occluder.hpp"
#include "raster/record_writer.hpp"

namespace flipbook::detail {

/// Takes sprites through the software path's stages to records, with no GL.
class Planner {
public:
    Planner(Workers& workers, Sorter& sorter, bool occlusion)
        : workers_(workers), sorter_(sorter), occlusion_(occlusion), tallies_(workers.count()) {}

    void sheet_added(const UploadedSheet& sheet);
    void sheet_removed(TableRange frame_rows);

    /// Culls and sorts. Nothing is posed yet, since occlusion may never reach most of the sprites.
    Tally select(const DrawJob& job);
    /// Whether linear filtering gives every selected sprite the pixels of the job's averaging filter.
    [[nodiscard]] bool linear_will_do(const DrawJob& job) const;
    /// Poses, places, occludes and writes the selected sprites, front to back, a block at a time.
    /// Returns how many sprites lacked their clip.
    std::size_t write(const DrawJob& job, const CellGrid& grid, RecordWriter& writer);

    [[nodiscard]] DrawCosts& costs() { return costs_; }

private:
    /// Takes the sprites that come just before `end` in the order of drawing.
    void fill_block(const DrawJob& job, std::size_t end);

    Workers& workers_;
    Sorter& sorter_;
    bool occlusion_;
    DrawCosts costs_{};
    MaskTable masks_;
    Occluder occluder_;
    std::vector<Tally> tallies_;
    Scratch<std::uint32_t> index_room_;
    /// The sprites that were not culled, and the order of those; null for their own.
    std::span<std::uint32_t> indices_;
    const std::uint32_t* order_ = nullptr;
    std::unique_ptr<Block> block_ = std::make_unique<Block>();
};

} // namespace flipbook::detail
