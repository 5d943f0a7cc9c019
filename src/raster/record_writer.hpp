#pragma once

#include "raster/block.hpp"
#include "raster/cell_grid.hpp"

namespace flipbook::detail {

/// The least that rectangle.vert and rectangle.frag must do. Each includes those before it.
enum class RectangleFeatures : std::uint8_t { none, turned, tinted, flashed };

/// Writes a 32-byte record for each sprite that is left, and 8 bytes in a side column. Occlusion needs the front
/// first, so it fills its room from the end.
///
/// If the grid gives rectangles, these are a `Shape` and its colours, and the column is left out until a sprite that
/// is drawn needs it. Otherwise they are an `Instance` and the part of its frame to draw.
class RecordWriter {
public:
    static constexpr std::size_t side_bytes = 8;
    /// With the rows made even, so that the side column ends on a whole word.
    static constexpr std::size_t room_for(std::size_t rows) {
        return rows * sizeof(Shape) + (rows + rows % 2) * side_bytes;
    }

    /// `room` is never read.
    RecordWriter(std::byte* room, std::size_t rows) : room_(room), rows_(rows), first_(rows) {}

    void write(const CellGrid& grid, std::span<const FrameEntry> frames, const Block& block);
    /// Call it once, after the last block. It may put a record with no area in front, to start on an even row.
    void finish();

    [[nodiscard]] std::size_t sprites() const { return sprites_; }
    [[nodiscard]] std::size_t records() const { return rows_ - first_; }
    [[nodiscard]] std::size_t records_offset() const { return first_ * sizeof(Shape); }
    [[nodiscard]] std::size_t side_offset() const { return rows_ * sizeof(Shape) + first_ * side_bytes; }
    /// 0 if the column is not needed.
    [[nodiscard]] std::size_t side_size() const { return has_side_ ? room_for(rows_) - side_offset() : 0; }
    [[nodiscard]] RectangleFeatures features() const { return features_; }

private:
    void write_rectangles(std::span<const FrameEntry> frames, const Block& block);
    void write_cropped(const CellGrid& grid, std::span<const FrameEntry> frames, const Block& block);

    std::byte* room_;
    std::size_t rows_;
    std::size_t first_;
    std::size_t sprites_ = 0;
    bool has_side_ = false;
    RectangleFeatures features_ = RectangleFeatures::none;
};

} // namespace flipbook::detail
