#pragma once

#include "batch/uploaded_sheet.hpp"
#include "raster/masks.hpp"

#include <memory>

namespace flipbook::detail {

/// The masks of each row of the frame table that is at full size and has ink.
class MaskTable {
public:
    void add(const UploadedSheet& uploaded) {
        const TileSet& tiles = uploaded.mip_levels[0];
        std::vector<std::shared_ptr<const TileMasks>> of_tiles;
        of_tiles.reserve(tiles.tiles().size());
        for (const Tile& tile : tiles.tiles()) {
            Masks exact(tile.picture);
            Masks loose = exact.loosened();
            of_tiles.push_back(std::make_shared<const TileMasks>(TileMasks{std::move(exact), std::move(loose)}));
        }
        const TableRange range = uploaded.frame_rows;
        rows_.resize(std::max<std::size_t>(rows_.size(), range.first + range.count));
        for (std::size_t i = 0; i < uploaded.pivoted_frames.size(); ++i) {
            const int tile = tiles.tile_index(uploaded.pivoted_frames[i].frame);
            rows_[range.first + i] = tile < 0 ? nullptr : of_tiles[tile];
        }
    }
    void remove(TableRange range) { std::fill_n(rows_.begin() + range.first, range.count, nullptr); }

    [[nodiscard]] const TileMasks& operator[](std::uint32_t row) const { return *rows_[row]; }

private:
    std::vector<std::shared_ptr<const TileMasks>> rows_;
};

} // namespace flipbook::detail
