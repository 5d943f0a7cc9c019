// Polygons and polylines. A pixel's cover comes from its distance to the segments, so none is covered twice. To keep
// that quick, a path is cut into bands, and each band is a quad that knows only the segments near it.

#include "base/message.hpp"
#include "compose/figure_run.hpp"

#include <flipbook/shapes.hpp>

namespace flipbook {

using namespace detail;

namespace {

constexpr std::size_t most_points = 65'536;
/// Each pixel of a band looks at all of them.
constexpr std::size_t most_segments_a_band = 1024;
/// A float must hold the place of each in its list.
constexpr std::size_t most_segments = std::size_t{1} << 24;

struct Band {
    std::size_t first = 0;
    std::size_t count = 0;
    /// Of the ink in it and near it.
    float left = HUGE_VALF;
    float right = -HUGE_VALF;
};

/// It works as if the bands lay level, with x and y swapped if they are upright.
class BandCutter {
public:
    /// `reach` is how far the ink lies from the segments.
    BandCutter(std::span<const Vec2> points, bool is_closed, float reach)
        : points_(points), segment_count_(is_closed ? points.size() : std::max<std::size_t>(points.size() - 1, 1)),
          reach_(reach) {
        Extent box;
        Point travel;
        for (std::size_t i = 0; i < segment_count_; ++i) {
            const auto [from, to] = segment(i);
            box.include(from);
            box.include(to);
            travel = travel + Point{std::abs(double{to.x} - from.x), std::abs(double{to.y} - from.y)} +
                     Point{2.0 * reach, 2.0 * reach};
        }
        box = box.grown(reach);
        const Point size = box.high - box.low;
        // How many segments a line across the path meets, on average.
        const Point met{travel.x / std::max(size.x, 1e-30), travel.y / std::max(size.y, 1e-30)};
        is_upright_ = met.x < met.y;
        top_ = is_upright_ ? box.low.x : box.low.y;
        const double height = is_upright_ ? size.x : size.y;
        const auto count = static_cast<double>(segment_count_);
        // A thin line is cut even if it has few segments, so that its quads are not mostly empty.
        const double for_fit = reach > 0 ? std::min(height / (16 * double{reach}), 8.0) : 1;
        const double for_speed = std::min(count / 2, 4 * count / std::max(std::min(met.x, met.y), 1.0));
        bands_.assign(static_cast<std::size_t>(std::clamp(std::max(for_fit, for_speed), 1.0, 4096.0)), {});
        band_height_ = std::max(height, 1e-30) / static_cast<double>(bands_.size());
    }

    /// Lists each band's segments at the end of `segments`. Throws, and changes nothing, if there are too many.
    void cut(std::vector<Segment>& segments) {
        for_each_meeting([&](Band& band, const Segment& /*segment*/, std::size_t /*index*/) {
            if (++band.count > most_segments_a_band) {
                fail(ErrorCode::over_limit, "a path has over ", most_segments_a_band,
                     " edges side by side; draw it in parts");
            }
        });
        std::size_t end = segments.size();
        for (Band& band : bands_) {
            band.first = std::exchange(end, end + band.count);
            band.count = 0;
        }
        if (end > most_segments) {
            fail(ErrorCode::over_limit, "the paths of one list take over ", most_segments, " segments");
        }
        segments.resize(end);
        for_each_meeting([&](Band& band, const Segment& met, std::size_t index) {
            segments[band.first + band.count++] = met;
            widen(band, met, index);
        });
    }

    /// Neighbours share their corners, so that no pixel falls between them.
    [[nodiscard]] ShapeFigure figure(std::size_t index, FigureKind kind, float thickness) const {
        const auto edge = [&](std::size_t below) {
            const Band& a = bands_[std::max<std::size_t>(below, 1) - 1];
            const Band& b = bands_[std::min(below, bands_.size() - 1)];
            const double level = level_of(static_cast<double>(below));
            return std::array{swapped({std::min(a.left, b.left), level}), swapped({std::max(a.right, b.right), level})};
        };
        const auto [top_left, top_right] = edge(index);
        const auto [bottom_left, bottom_right] = edge(index + 1);
        const std::uint32_t ends = (index == 0 ? 1U : 0U) | (index + 1 == bands_.size() ? 4U : 0U);
        static_assert(ShapeFigure::left == 1 && ShapeFigure::top == 2 && ShapeFigure::right == 4 &&
                      ShapeFigure::bottom == 8);
        const std::uint32_t sides = is_upright_ ? ends | ShapeFigure::top | ShapeFigure::bottom
                                                : ends << 1 | ShapeFigure::left | ShapeFigure::right;
        return {{top_left, is_upright_ ? bottom_left : top_right, is_upright_ ? top_right : bottom_left, bottom_right},
                {static_cast<float>(bands_[index].first), static_cast<float>(bands_[index].count),
                 is_upright_ ? 1.0F : 0.0F},
                thickness,
                FigureHeader::of(kind, sides)};
    }
    [[nodiscard]] std::size_t band_count() const { return bands_.size(); }

private:
    static std::vector<Band>& room() {
        thread_local std::vector<Band> bands;
        return bands;
    }
    [[nodiscard]] Vec2 swapped(Vec2 point) const { return is_upright_ ? Vec2{point.y, point.x} : point; }
    [[nodiscard]] Segment segment(std::size_t index) const {
        return {swapped(points_[index]), swapped(points_[(index + 1) % points_.size()])};
    }
    [[nodiscard]] double level_of(double band) const { return top_ + band * band_height_; }

    /// A band also takes the segments of its neighbours, whose smooth edges reach into it.
    template <class Visit> void for_each_meeting(Visit visit) {
        const auto band_at = [&](double level) {
            return static_cast<std::size_t>(
                std::clamp((level - top_) / band_height_, 0.0, static_cast<double>(bands_.size() - 1)));
        };
        for (std::size_t i = 0; i < segment_count_; ++i) {
            const Segment met = segment(i);
            const std::size_t last = band_at(std::max(met.from.y, met.to.y) + (reach_ + band_height_));
            for (std::size_t index = band_at(std::min(met.from.y, met.to.y) - (reach_ + band_height_)); index <= last;
                 ++index) {
                visit(bands_[index], met, index);
            }
        }
    }

    void widen(Band& band, const Segment& met, std::size_t index) const {
        const double rise = double{met.to.y} - met.from.y;
        for (const double side : {-1.0, 1.0}) {
            const double level = level_of(static_cast<double>(index) + 0.5 + 1.5 * side) + side * reach_;
            const double share = rise != 0 ? std::clamp((level - met.from.y) / rise, 0.0, 1.0) : (side + 1) / 2;
            const auto x = static_cast<float>(std::lerp(double{met.from.x}, double{met.to.x}, share));
            band.left = std::min(band.left, x - reach_);
            band.right = std::max(band.right, x + reach_);
        }
    }

    std::span<const Vec2> points_;
    std::size_t segment_count_;
    float reach_;
    bool is_upright_ = false;
    double top_ = 0;
    double band_height_ = 0;
    /// Kept from path to path, so that a frame allocates nothing.
    std::vector<Band>& bands_ = room();
};

void add_path(SpriteList& list, const Sprite& like, std::span<const Vec2> points, FigureKind kind, float thickness) {
    if (points.size() > most_points) {
        fail(ErrorCode::over_limit, "a path has ", points.size(), " points, and the limit is ", most_points);
    }
    if (!std::isfinite(thickness) ||
        !std::all_of(points.begin(), points.end(), [](Vec2 point) { return is_finite(point); })) {
        FigureRun(list, in_plain_color(like)).add(TriangleFigure{}, {}, false);
        return;
    }
    const bool is_polygon = kind == FigureKind::polygon;
    if (points.size() < (is_polygon ? 3 : 1) || thickness <= 0) {
        return;
    }
    BandCutter cutter(points, is_polygon, is_polygon ? 0 : thickness / 2);
    cutter.cut(Access::nodes(list).segments);
    FigureRun run(list, in_plain_color(like));
    for (std::size_t band = 0; band < cutter.band_count(); ++band) {
        const ShapeFigure figure = cutter.figure(band, kind, thickness);
        run.add(figure, figure.corners);
    }
}

} // namespace

void add_polygon(SpriteList& list, const Sprite& like, std::span<const Vec2> points) {
    constexpr float all_the_way = 1e30F;
    add_path(list, like, points, FigureKind::polygon, all_the_way);
}

void add_polyline(SpriteList& list, const Sprite& like, std::span<const Vec2> points, float thickness) {
    add_path(list, like, points, FigureKind::polyline, thickness);
}

} // namespace flipbook
