#include "render/crowd/cell_index.hpp"

#include <hwy/cache_control.h>

namespace flipbook::detail {
namespace {

constexpr std::size_t sprites_a_cell = 128;
constexpr std::size_t layout_samples = 2048;

/// The lowest and the highest value, but for a hundredth at each end: one far sprite must not stretch the grid.
std::pair<float, float> usual_range(std::vector<float>& values) {
    std::sort(values.begin(), values.end());
    const std::size_t skipped = values.size() / 100;
    return values.empty() ? std::pair{0.0F, 0.0F} : std::pair{values[skipped], values[values.size() - 1 - skipped]};
}

void add_touching(const BoundingSpheres& spheres, const WorldBox& bounds, std::span<const std::uint32_t> indices,
                  RowSet& found) {
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (i + ahead < indices.size()) {
            hwy::Prefetch(&spheres.positions[indices[i + ahead]]);
            hwy::Prefetch(&spheres.reaches[indices[i + ahead]]);
        }
        if (spheres[indices[i]].touches(bounds)) {
            found.insert(indices[i]);
        }
    }
}

} // namespace

void CellIndex::lay_out(const BoundingSpheres& spheres) {
    std::array<std::vector<float>, 3> coordinates;
    std::vector<float> reaches;
    spheres.sample(layout_samples, [&](const BoundingSphere& sphere) {
        if (sphere.shows()) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                // Keeps the sums below finite.
                coordinates[axis].push_back(std::clamp(sphere.at[axis], -1e30F, 1e30F));
            }
            reaches.push_back(sphere.reach);
        }
    });
    Vec3 lengths{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] = usual_range(coordinates[axis]);
        extent_.low[axis] = low - (high - low) / 32;
        extent_.high[axis] = high + (high - low) / 32;
        lengths[axis] = extent_.high[axis] - extent_.low[axis];
    }
    float side = std::max({lengths[0], lengths[1], lengths[2]});
    for (; side > 1e-30F && counts_[0] * counts_[1] * counts_[2] * sprites_a_cell < spheres.size(); side *= 0.9F) {
        cells_a_unit_ = 1 / side;
        std::transform(lengths.begin(), lengths.end(), counts_.begin(),
                       [&](float length) { return static_cast<std::size_t>(length / side) + 1; });
    }
    longest_reach_ = std::max(1.25F * usual_range(reaches).second, side / 4);
}

CellIndex::CellIndex(const BoundingSpheres& spheres) : places_(spheres.size()), first_size_(spheres.size()) {
    lay_out(spheres);
    cells_.resize(counts_[0] * counts_[1] * counts_[2] + 1);
    std::vector<std::uint32_t> sizes(cells_.size());
    for (std::size_t index = 0; index < spheres.size(); ++index) {
        const std::size_t cell = cell_of(spheres[index]);
        places_[index] = cell != no_cell ? sizes[cell]++ : 0;
    }
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        cells_[cell].resize(sizes[cell]);
    }
    for (std::uint32_t index = 0; index < spheres.size(); ++index) {
        if (const std::size_t cell = cell_of(spheres[index]); cell != no_cell) {
            cells_[cell][places_[index]] = index;
        }
    }
}

std::size_t CellIndex::coordinate(std::size_t axis, float value) const {
    const float cells = (value - extent_.low[axis]) * cells_a_unit_;
    return cells > 0 ? static_cast<std::uint32_t>(std::min(cells, static_cast<float>(counts_[axis] - 1))) : 0;
}

std::size_t CellIndex::cell_of(const BoundingSphere& sphere) const {
    if (!sphere.shows()) {
        return no_cell;
    }
    return sphere.reach > longest_reach_
               ? cells_.size() - 1
               : (coordinate(2, sphere.at[2]) * counts_[1] + coordinate(1, sphere.at[1])) * counts_[0] +
                     coordinate(0, sphere.at[0]);
}

bool CellIndex::is_stray(const BoundingSphere& sphere) const {
    return sphere.shows() &&
           (sphere.reach > longest_reach_ || !BoundingSphere{sphere.at, longest_reach_}.touches(extent_));
}

bool CellIndex::is_outgrown() const {
    return places_.size() > 2 * first_size_ || new_strays_ > std::ssize(places_) / 8;
}

void CellIndex::move(std::uint32_t index, const BoundingSphere& before, const BoundingSphere& after) {
    places_.resize(std::max<std::size_t>(places_.size(), index + 1));
    new_strays_ += (is_stray(after) ? 1 : 0) - (is_stray(before) ? 1 : 0);
    const std::size_t from = cell_of(before);
    const std::size_t to = cell_of(after);
    if (from != to && from != no_cell) {
        std::vector<std::uint32_t>& cell = cells_[from];
        places_[cell.back()] = places_[index];
        cell[places_[index]] = cell.back();
        cell.pop_back();
    }
    if (from != to && to != no_cell) {
        places_[index] = static_cast<std::uint32_t>(cells_[to].size());
        cells_[to].push_back(index);
    }
}

void CellIndex::find(const BoundingSpheres& spheres, const WorldBox& bounds, RowSet& found) {
    struct Range {
        std::size_t first, last;
    };
    std::array<Range, 3> reached{};
    std::array<Range, 3> inside{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        reached[axis] = {coordinate(axis, bounds.low[axis] - longest_reach_),
                         coordinate(axis, bounds.high[axis] + longest_reach_)};
        inside[axis] = {coordinate(axis, bounds.low[axis]), coordinate(axis, bounds.high[axis])};
    }
    // Testing a sprite is a read from far memory, so cells that lie within the bounds are taken whole.
    const auto is_within = [&](std::size_t axis, std::size_t place) {
        return (place > inside[axis].first || bounds.low[axis] <= extent_.low[axis]) &&
               (place < inside[axis].last || bounds.high[axis] >= extent_.high[axis]) && place >= inside[axis].first &&
               place <= inside[axis].last;
    };
    doubtful_ = cells_.back();
    for (std::size_t z = reached[2].first; z <= reached[2].last; ++z) {
        for (std::size_t y = reached[1].first; y <= reached[1].last; ++y) {
            for (std::size_t x = reached[0].first; x <= reached[0].last; ++x) {
                const std::vector<std::uint32_t>& cell = cells_[(z * counts_[1] + y) * counts_[0] + x];
                if (is_within(0, x) && is_within(1, y) && is_within(2, z)) {
                    std::for_each(cell.begin(), cell.end(), [&](std::uint32_t index) { found.insert(index); });
                } else {
                    doubtful_.insert(doubtful_.end(), cell.begin(), cell.end());
                }
            }
        }
    }
    add_touching(spheres, bounds, doubtful_, found);
}

} // namespace flipbook::detail
