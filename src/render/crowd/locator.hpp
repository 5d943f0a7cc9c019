#pragma once

#include "base/memory.hpp"
#include "render/crowd/cell_index.hpp"

#include <optional>

namespace flipbook::detail {

/// Answers which of a crowd's sprites are in a part of the world. It looks at them all while they move wholesale,
/// and keeps a `CellIndex` while they do not.
class Locator {
public:
    void moved(std::uint32_t index, const BoundingSphere& before, const BoundingSphere& after);
    /// After a change of which `moved` was not told.
    void all_moved();
    /// In order, and valid until the next call. It may also give some that are outside.
    std::span<const std::uint32_t> find(const BoundingSpheres& spheres, const WorldBox& bounds);

private:
    std::optional<CellIndex> index_;
    int scans_before_indexing_ = 0;
    RowSet marks_;
    Scratch<std::uint32_t> found_;
};

} // namespace flipbook::detail
