#include "render/occlusion/cell_grid.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

std::optional<CellGrid> turned_grid(const DrawJob& job) {
    const View& view = job.view;
    const double determinant = double{view.x_axis.x} * view.y_axis.y - double{view.x_axis.y} * view.y_axis.x;
    const double squares =
        std::pow(std::hypot(view.x_axis.x, view.x_axis.y), 2) + std::pow(std::hypot(view.y_axis.x, view.y_axis.y), 2);
    const double most_stretch =
        std::sqrt((squares + std::sqrt(std::max(squares * squares - 4 * determinant * determinant, 0.0))) / 2);
    // Any zoom near the view's would do. A round one lets sprites of scale 1 use their masks unstretched.
    const double mean_zoom = std::sqrt(std::abs(determinant));
    const double step = std::ldexp(1.0, std::ilogb(std::max(mean_zoom, 1e-30)) - 6);
    const double zoom = std::round(mean_zoom / step) * step;
    const Vec2 zooms{zoom, std::copysign(zoom, determinant)};
    const Vec2 low = view.world_min - view.origin;
    const Vec2 high = view.world_max - view.origin;
    const double width = std::ceil((high.x - low.x) * zoom) + 2;
    const double height = std::ceil((high.y - low.y) * zoom) + 2;
    if (!(zoom > 0 && width * height < 8 * static_cast<double>(area(job.target.viewport)) + 4096)) {
        return std::nullopt;
    }
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    return CellGrid{.origin = view.origin,
                    .zoom = zooms,
                    .whole = {-std::floor(low.x * zooms.x), -std::floor(std::min(low.y * zooms.y, high.y * zooms.y))},
                    .size = size,
                    .clip = whole(size),
                    .pixel_size = static_cast<float>(zoom * most_stretch / std::abs(determinant)),
                    .sample_spread = 0.5F};
}

} // namespace

std::optional<CellGrid> cell_grid_for(const DrawJob& job) {
    const View& view = job.view;
    if (!view.flat) {
        return std::nullopt;
    }
    std::optional<CellGrid> grid = !view.upright ? turned_grid(job)
                                                 : CellGrid{view.origin,
                                                            {view.x_axis.x, view.y_axis.y},
                                                            view.fraction,
                                                            view.whole,
                                                            job.target.viewport,
                                                            job.target.clip,
                                                            job.snaps_whole_scales(),
                                                            job.options.snap,
                                                            !job.target.multisampled};
    if (!grid) {
        return grid;
    }
    if (job.target.multisampled) {
        constexpr float half_diagonal = 0.71F;
        grid->overhang = view.upright ? 0 : half_diagonal * grid->pixel_size;
        grid->sample_spread = 0.5F + grid->overhang;
    }
    grid->y_sign = y_sign(job.options.y_axis);
    grid->filter_reach = filter_reach(job.options.filter, false);
    grid->smallest_texel = averages(job.options.filter) ? 0.501F * grid->pixel_size : 0;
    return grid;
}

} // namespace flipbook::detail
