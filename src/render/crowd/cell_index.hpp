#pragma once

#include "render/crowd/bounding_spheres.hpp"
#include "render/mirrored_array.hpp"

namespace flipbook::detail {

/// Finds the sprites in a part of the world without looking at the others. It keeps them in the cells of a grid,
/// whose outermost cells go on for ever.
class CellIndex {
public:
    explicit CellIndex(const BoundingSpheres& spheres);

    /// For a new sprite, `before` shows nothing.
    void move(std::uint32_t index, const BoundingSphere& before, const BoundingSphere& after);
    /// Adds every sprite that touches the bounds, and perhaps some that are near them.
    void find(const BoundingSpheres& spheres, const WorldBox& bounds, RowSet& found);
    /// Whether the crowd has spread or grown so far that a new grid would pay for itself.
    [[nodiscard]] bool is_outgrown() const;

private:
    static constexpr std::size_t no_cell = ~std::size_t{0};

    void lay_out(const BoundingSpheres& spheres);
    [[nodiscard]] std::size_t coordinate(std::size_t axis, float value) const;
    [[nodiscard]] std::size_t cell_of(const BoundingSphere& sphere) const;
    [[nodiscard]] bool is_stray(const BoundingSphere& sphere) const;

    WorldBox extent_;
    float cells_a_unit_ = 0;
    std::array<std::size_t, 3> counts_{1, 1, 1};
    /// A sprite that reaches further is in the last cell, which every search looks at.
    float longest_reach_ = 0;
    std::vector<std::vector<std::uint32_t>> cells_;
    /// Where each sprite is in its cell.
    std::vector<std::uint32_t> places_;
    /// Those that a search must test one by one.
    std::vector<std::uint32_t> doubtful_;
    std::size_t first_size_;
    /// How many more sprites than at first are outside the extent or too large.
    std::ptrdiff_t new_strays_ = 0;
};

} // namespace flipbook::detail
