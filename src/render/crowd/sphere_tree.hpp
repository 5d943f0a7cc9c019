#pragma once

#include "render/crowd/bounding_spheres.hpp"

namespace flipbook::detail {

/// A tree of boxes round the spheres of one page, as they were when it was made. It splits by count and not by
/// distance, so neither far clusters nor a few huge sprites slow it.
class SphereTree {
public:
    using Row = std::uint16_t;

    struct Point {
        Vec3 at;
        std::uint32_t row;
    };

    /// `room` is used only while it is made.
    SphereTree(const SpherePage& page, Scratch<Point>& room);

    /// Some spheres that may touch a region.
    struct Group {
        std::span<const Row> rows;
        /// They all do.
        bool is_sure = false;
        /// None reaches farther from its centre.
        float reach = 0;
    };

    /// Visits groups that hold every sphere which touches the region.
    template <class Visit> void find(const WorldRegion& region, Visit visit) const {
        for (std::size_t at = 0; at + 1 < nodes_.size();) {
            const Node& node = nodes_[at];
            const float slack = region.margin * node.largest_scale;
            bool is_apart = false;
            bool is_inside = true;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float low = region.box.low[axis];
                const float high = region.box.high[axis];
                is_apart |= node.box.low[axis] - slack > high || node.box.high[axis] + slack < low;
                is_inside &= node.box.low[axis] >= low && node.box.high[axis] <= high;
            }
            const bool descends = !is_apart && !is_inside && node.next > at + 1;
            if (!is_apart && !descends) {
                visit(Group{std::span(rows_).subspan(node.first_row, nodes_[node.next].first_row - node.first_row),
                            is_inside, node.largest_reach + slack});
            }
            at = descends ? at + 1 : node.next;
        }
    }

private:
    /// Its children follow it.
    struct Node {
        WorldBox box{};
        float largest_scale = 0;
        /// Only a leaf has it.
        float largest_reach = 0;
        std::uint32_t first_row = 0;
        /// The node after its last descendant.
        std::uint32_t next = 0;
    };

    static std::size_t split(std::span<Point> points, Point* spare);
    void add_node(const SpherePage& page, std::span<Point> points, Point* spare);

    /// One more marks the end of the rows.
    std::vector<Node> nodes_;
    std::vector<Row> rows_;
};

static_assert(page_rows - 1 == std::numeric_limits<SphereTree::Row>::max());

} // namespace flipbook::detail
