#pragma once

#include "raster/coverage.hpp"
#include "raster/mask_table.hpp"

namespace flipbook::detail {

/// What the device takes to draw, in nanoseconds. These are llvmpipe's, on its rectangle path.
struct DrawCosts {
    double sprite = 350;
    double pixel = 0.8;
};

/// Drops hidden sprites and shrinks partly hidden ones. It keeps nothing from draw to draw.
class Occluder {
public:
    /// The job and the grid must outlive the draw.
    void begin(const DrawJob& job, const CellGrid& grid, std::size_t sprite_count, DrawCosts costs);
    /// Give it the blocks front to back. It stops for the rest of the draw once it has cost more
    /// than it saved by 3% of what the draw would take without it.
    void occlude(const MaskTable& masks, Block& block);

    /// Whether the sprites so far leave no pixel for those behind.
    [[nodiscard]] bool hides_the_rest() { return active_ && met_ > 0 && coverage_.all_closed(); }

private:
    /// The cells of `box` where the sprite shows. Closes those that it hides.
    Bounds stamp(const TileMasks& masks, const Block& block, std::size_t index, Vec2 step, Bounds box);
    void occlude_upright(const MaskTable& masks, Block& block, std::size_t index);
    void occlude_turned(Block& block, std::size_t index);

    Coverage coverage_;
    const DrawJob* job_ = nullptr;
    const CellGrid* grid_ = nullptr;
    DrawCosts costs_{};
    bool active_ = false;
    std::size_t total_ = 0;
    std::size_t met_ = 0;
    double met_ns_ = 0;
    double saved_ns_ = 0;
};

} // namespace flipbook::detail
