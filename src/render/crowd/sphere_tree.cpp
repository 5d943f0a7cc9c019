#include "render/crowd/sphere_tree.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t most_in_a_leaf = 48;
constexpr WorldBox no_box{{WorldBox::endless, WorldBox::endless, WorldBox::endless},
                          {-WorldBox::endless, -WorldBox::endless, -WorldBox::endless}};

void enclose(WorldBox& box, const Vec3& low, const Vec3& high, float reach = 0) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.low[axis] = std::min(box.low[axis], low[axis] - reach);
        box.high[axis] = std::max(box.high[axis], high[axis] + reach);
    }
}

} // namespace

SphereTree::SphereTree(const SpherePage& page, Scratch<Point>& room) {
    Point* const points = room.room_for(2 * std::size_t{page.count});
    std::size_t count = 0;
    for (std::uint32_t row = 0; row < page.count; ++row) {
        if (page.reaches[row] >= 0) {
            points[count++] = {page.at(row), row};
        }
    }
    rows_.reserve(count);
    if (count > 0) {
        add_node(page, {points, count}, points + count);
    }
    nodes_.push_back({.first_row = static_cast<std::uint32_t>(rows_.size())});
    nodes_.shrink_to_fit();
}

/// Moves about half of the points to the front, by the axis on which a few of them are most spread. Returns how many.
std::size_t SphereTree::split(std::span<Point> points, Point* spare) {
    constexpr std::size_t samples = 7;
    const auto sample = [&](std::size_t i) { return points[(2 * i + 1) * points.size() / (2 * samples)].at; };
    WorldBox spread = no_box;
    for (std::size_t i = 0; i < samples; ++i) {
        enclose(spread, sample(i), sample(i));
    }
    std::size_t axis = 0;
    for (const std::size_t other : {1U, 2U}) {
        axis = spread.high[other] - spread.low[other] > spread.high[axis] - spread.low[axis] ? other : axis;
    }
    std::array<float, samples> values{};
    for (std::size_t i = 0; i < samples; ++i) {
        values[i] = sample(i)[axis];
    }
    std::nth_element(values.begin(), values.begin() + samples / 2, values.end());
    const float median = values[samples / 2];
    // Many may tie with the median, as on a row of tiles. They go to the side that is otherwise the emptier.
    const float limit = median == spread.low[axis] ? std::nextafter(median, WorldBox::endless) : median;
    // Unlike std::partition, this has no branch to mispredict.
    std::size_t front = 0;
    std::size_t back = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t goes_first = points[i].at[axis] < limit ? 1 : 0;
        spare[back] = points[i];
        points[front] = points[i];
        front += goes_first;
        back += 1 - goes_first;
    }
    std::copy_n(spare, back, points.begin() + static_cast<std::ptrdiff_t>(front));
    // Any cut gives right answers, and this keeps the tree shallow.
    const std::size_t least = points.size() / 16;
    return std::clamp(front, least, points.size() - least);
}

void SphereTree::add_node(const SpherePage& page, std::span<Point> points, Point* spare) {
    const std::size_t own = nodes_.size();
    Node node{.box = no_box, .first_row = static_cast<std::uint32_t>(rows_.size())};
    nodes_.emplace_back();
    if (points.size() <= most_in_a_leaf) {
        for (const Point& point : points) {
            const float scale = BoundingSphere::larger_of(page.scales[point.row]);
            enclose(node.box, point.at, point.at, page.reaches[point.row]);
            node.largest_scale = std::max(node.largest_scale, scale);
            node.largest_reach = std::max(node.largest_reach, page.reaches[point.row]);
            rows_.push_back(static_cast<Row>(point.row));
        }
    } else {
        const std::size_t front = split(points, spare);
        for (const std::span<Point> half : {points.first(front), points.subspan(front)}) {
            const std::size_t child = nodes_.size();
            add_node(page, half, spare);
            enclose(node.box, nodes_[child].box.low, nodes_[child].box.high);
            node.largest_scale = std::max(node.largest_scale, nodes_[child].largest_scale);
        }
    }
    node.next = static_cast<std::uint32_t>(nodes_.size());
    nodes_[own] = node;
}

} // namespace flipbook::detail
