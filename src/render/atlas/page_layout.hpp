#pragma once

#include "render/atlas/shelf_packer.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace flipbook::detail {

struct AtlasLimits {
    int largest_side = 0;
    /// The most pages that one draw can sample.
    std::size_t most_pages = 1;
};

/// The atlas's pages, which all have one size. There is one until that outgrows the largest texture.
struct PageShape {
    Size size{};
    int count = 0;

    [[nodiscard]] std::int64_t texels() const { return std::int64_t{size.width} * size.height * count; }
    bool operator==(const PageShape&) const = default;
};

/// The pages as a stack of parts. Each part was added along an edge or as a new page, so growing moves nothing, and
/// the pages shrink by giving up their last parts.
class PageLayout {
public:
    /// Nothing smaller is worth a new texture.
    static constexpr int least_side = 128;

    struct Placement {
        std::size_t part = 0;
        Rect rect{};
    };

    /// Finds a placement for each size, growing as it must. Gives nothing, and changes nothing, if the limits forbid
    /// that.
    [[nodiscard]] std::optional<std::vector<Placement>> place(std::span<const Size> tallest_first, AtlasLimits limits);
    /// Looks only in the parts from `first` up to `end`.
    [[nodiscard]] std::optional<Placement> insert(Size wanted, std::size_t first, std::size_t end);
    /// Returns what `put_back` needs to undo this.
    int remove(Placement placement) { return parts_[placement.part].packer.remove(placement.rect); }
    void put_back(Placement placement, int shelf_height) {
        parts_[placement.part].packer.take(placement.rect, shelf_height);
    }
    void keep_parts(std::size_t count);

    [[nodiscard]] std::size_t part_count() const { return parts_.size(); }
    [[nodiscard]] int page_of(std::size_t part) const { return parts_[part].pages.count - 1; }
    /// If only the first `count` parts were kept.
    [[nodiscard]] PageShape shape_with(std::size_t count) const {
        return count == 0 ? PageShape{} : parts_[count - 1].pages;
    }
    [[nodiscard]] PageShape shape() const { return shape_with(parts_.size()); }

private:
    struct Part {
        ShelfPacker packer;
        /// As they are with this part and those before it.
        PageShape pages;
    };

    [[nodiscard]] bool grow_for(std::span<const Size> tallest_first, AtlasLimits limits);
    void widen(int width, int height);
    void heighten(int width, int height);

    std::vector<Part> parts_;
};

} // namespace flipbook::detail
