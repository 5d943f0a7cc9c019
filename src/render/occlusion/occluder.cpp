#include "render/occlusion/occluder.hpp"

#include <hwy/cache_control.h>

#include <cmath>

namespace flipbook::detail {
namespace {

/// The CPU's time to pose and place a sprite, to find it hidden, to stamp one that shows, and for each stretched row.
constexpr double placing_ns = 12;
constexpr double testing_ns = 15;
constexpr double stamping_ns = 120;
constexpr double stretched_row_ns = 30;
/// How many times as much a pixel costs if its shader filters by hand.
constexpr double clamped_pixel_cost = 5;

double area_of(Bounds box) {
    return box.empty() ? 0 : static_cast<double>(box.right - box.left) * (box.bottom - box.top);
}

/// The cells that may hold a pixel of a sprite that is rotated, or is drawn from a mipmap.
Bounds loose_bounds(const CellGrid& grid, const Sprite& sprite, const FrameEntry& frame) {
    const Vec2 size{frame.frame_size[0], frame.frame_size[1]};
    const Vec2 trim{frame.trim_corner[0], frame.trim_corner[1]};
    // A mipmap may have colour anywhere in the frame.
    const float reach = grid.smallest_texel > 0 ? size.x + size.y : grid.filter_reach;
    const Vec2 low{std::max(trim.x - reach, 0.0F), std::max(trim.y - reach, 0.0F)};
    const Vec2 high{std::min(trim.x + static_cast<float>(frame.trim_size[0]) + reach, size.x),
                    std::min(trim.y + static_cast<float>(frame.trim_size[1]) + reach, size.y)};
    const Vec2 turn{std::cos(sprite.rotation), std::sin(sprite.rotation)};
    const Vec2 across = turn * sprite.scale.x;
    const Vec2 down = Vec2{-turn.y, turn.x} * (sprite.scale.y * grid.y_sign);
    const auto cell_at = [&](float x, float y) {
        const Vec2 at = (sprite.position - grid.origin) + (across * (x - frame.pivot.x) + down * (y - frame.pivot.y));
        return Vec2{at.x * grid.zoom.x, at.y * grid.zoom.y} + grid.fraction + grid.whole;
    };
    const std::array corners{cell_at(low.x, low.y), cell_at(high.x, low.y), cell_at(low.x, high.y),
                             cell_at(high.x, high.y)};
    if (const Vec2 sum = corners[0] + corners[1] + corners[2] + corners[3]; !std::isfinite(sum.x + sum.y)) {
        return {};
    }
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x, corners[3].x});
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y, corners[3].y});
    const auto within = [](float value, int start, int length) {
        return static_cast<int>(std::clamp(value, static_cast<float>(start), static_cast<float>(start + length)));
    };
    const Rect clip = grid.clip;
    const float spare = grid.overhang + sampling_slack;
    return {within(left - spare, clip.x, clip.width), within(top - spare, clip.y, clip.height),
            within(right + spare + 1, clip.x, clip.width), within(bottom + spare + 1, clip.y, clip.height)};
}

/// On one axis, the texels that hold every sample of the cells from `first` up to `end`. They count from the shape's
/// first cell, whose edge shows `start`. `step` is the texels in a cell.
std::pair<float, float> texels_of_cells(const CellGrid& grid, float start, float step, int first, int end) {
    // Past this many cells from a frame's corner, a float cannot name a cell's edge.
    constexpr float farthest_cell = 1e5F;
    const auto [low, high] =
        std::minmax({start + static_cast<float>(first) * step, start + static_cast<float>(end) * step});
    if (!(std::abs(start / step) < farthest_cell)) {
        return {-Crop::beyond, Crop::beyond};
    }
    if (grid.quads_fit_cells) {
        return {low, high};
    }
    // Whole texels, so that a sample between two of them falls as it does with no crop.
    const float spare = (grid.overhang + sampling_slack) * std::abs(step);
    return {std::floor(low - spare), std::floor(high + spare + 1)};
}

Vec2 texels_a_cell(const CellGrid& grid, const Sprite& sprite) {
    return {1 / (sprite.scale.x * grid.zoom.x), 1 / (sprite.scale.y * grid.y_sign * grid.zoom.y)};
}

/// A crop or a palette may leave holes where the mask has none.
bool hides_what_is_behind(const DrawJob& job, std::uint32_t index) {
    const std::span<const SpriteExtras> extras = job.options.extras;
    return is_opaque(job.sprites[index]) &&
           (extras.empty() || (extras[index].crop == Crop{} && extras[index].palette == PaletteId{}));
}

/// Groups, figures and other filters place a sprite's pixels by sums that this stage does not do.
bool is_passed_over(const DrawJob& job, std::uint32_t index) {
    return (job.has_nodes() && job.nodes.links[index] != 0) ||
           (job.mixes_filters && job.filter_of(job.sheets->require(job.sprites[index].sheet)) != job.options.filter);
}

double pixel_ns(const DrawJob& job, const FillCosts& costs) {
    return costs.pixel_ns * (job.clamps_to_frame() || !job.view.upright ? clamped_pixel_cost : 1);
}

} // namespace

void Occluder::sheet_added(const UploadedSheet& sheet) {
    if (is_on_) {
        masks_.add(sheet);
    }
}

void Occluder::sheet_removed(TableRange frame_rows) {
    if (is_on_) {
        masks_.remove(frame_rows);
    }
}

// A host's shader may paint anything anywhere, and with depth a later sprite need not hide an earlier one.
bool Occluder::may_run(const DrawJob& job) const {
    return is_on_ && !job.has_custom_shader() && job.space == nullptr && !job.cuts_out();
}

bool Occluder::would_pay(const DrawJob& job, const FillEstimate& estimate) const {
    // Where opaque texels fall at random, this share of the pixels that are shaded is later painted over.
    const double depth = estimate.opaque_depth;
    const double hidden_pixels = depth > 0 ? 1 + std::expm1(-depth) / depth : 0;
    // A whole sprite is seldom hidden with less than this in front of it.
    constexpr double hiding_depth = 6;
    const double shown = estimate.sprites_in_view * hiding_depth / std::max(depth, hiding_depth);
    const double hidden = estimate.sprites_in_view - shown;
    // Once the screen is covered, the rest are not looked at.
    const double tested = estimate.fills_screen ? std::min(hidden, 3 * shown) : hidden;
    const double cost = Coverage::reset_ns(job.target.viewport) + tested * (placing_ns + testing_ns) +
                        shown * (stamping_ns + estimate.stretched_rows * stretched_row_ns);
    const double saving = hidden_pixels * estimate.pixels * pixel_ns(job, costs_) + hidden * costs_.sprite_ns;
    return may_run(job) && job.view.flat && cost < costs_.most_cpu_ns && saving - cost > costs_.least_saving_ns;
}

double Occluder::spent_ns() const {
    return coverage_.spent_ns() + static_cast<double>(met_) * placing_ns;
}

void Occluder::fill_block(const DrawJob& job, const CellGrid& grid, std::span<const std::uint32_t> indices) {
    Block& block = *block_;
    block.count = std::min(indices.size(), Block::capacity);
    const std::size_t begin = indices.size() - block.count;
    for (std::size_t i = 0; i < block.count; ++i) {
        block.sprites[i] = &job.sprites[indices[begin + i]];
    }
    for (std::size_t next = begin - std::min(begin, Block::capacity); next < begin; ++next) {
        hwy::Prefetch(&job.sprites[indices[next]]);
        hwy::Prefetch(&job.sprites[indices[next]].visible);
    }
    pose_sprites(job, {block.sprites.data(), block.count}, block.frames.data());
    place_upright(grid, job.sheets->frames(), block);
}

Bounds Occluder::stamp(const DrawJob& job, const CellGrid& grid, std::size_t place, Bounds box, bool hides) {
    const Shape& shape = block_->shapes[place];
    const FrameEntry& frame = job.sheets->frames()[block_->frames[place]];
    const TileMasks& masks = masks_[block_->frames[place]];
    const Vec2 step = texels_a_cell(grid, *block_->sprites[place]);
    // The texel of the tile at the centre of the shape's first cell, and how far from it a pixel's samples may read.
    const Vec2 first = shape.first_texel - Vec2{frame.trim_corner[0], frame.trim_corner[1]} + step * 0.5F;
    const float longest_step = std::max(std::abs(step.x), std::abs(step.y));
    const float filter =
        averages(job.options.filter) ? 0.5F * std::max(longest_step * grid.pixel_size, 1.0F) : grid.filter_reach;
    const float margin = filter + grid.sample_spread * longest_step + sampling_slack;
    const Bounds cells = shape.cells;
    if (std::abs(step.x) != 1 || step.y != 1 || margin > 1) {
        const Vec2 start{first.x - static_cast<float>(cells.left) * step.x,
                         first.y - static_cast<float>(cells.top) * step.y};
        return coverage_.stamp_stretched(masks.exact, {start, step, margin}, box, hides);
    }
    const bool mirrored = step.x < 0;
    const int border = margin < 0.5F ? 0 : 1;
    const int column = mirrored ? frame.trim_size[0] - 1 - floor_of(first.x) : floor_of(first.x);
    return coverage_.stamp(border == 0 ? masks.exact : masks.loose, mirrored, cells.left - column - border,
                           cells.top - floor_of(first.y) - border, box, hides);
}

std::optional<Crop> Occluder::occlude_one(const DrawJob& job, const CellGrid& grid, std::size_t place, bool hides) {
    const Block& block = *block_;
    if (block.states[place] == Block::dropped) {
        missing_ += block.frames[place] == 0 ? 1 : 0;
        return std::nullopt;
    }
    const Sprite& sprite = *block.sprites[place];
    const Shape& shape = block.shapes[place];
    const bool is_upright = block.states[place] == Block::upright;
    const Bounds cells =
        is_upright ? shape.cells : loose_bounds(grid, sprite, job.sheets->frames()[block.frames[place]]);
    Bounds seen = cells.empty() ? cells : coverage_.narrowed(cells);
    if (!seen.empty()) {
        seen = is_upright ? stamp(job, grid, place, seen, hides) : coverage_.any_open(seen) ? cells : Bounds{};
    }
    const double cell_ns = pixel_ns(job, costs_);
    met_ns_ += costs_.sprite_ns + area_of(cells) * cell_ns;
    saved_ns_ += (seen.empty() ? costs_.sprite_ns : 0) + (area_of(cells) - area_of(seen)) * cell_ns;
    if (seen.empty()) {
        return std::nullopt;
    }
    if (seen == cells) {
        return Crop{};
    }
    const Vec2 step = texels_a_cell(grid, sprite);
    const auto [left, right] =
        texels_of_cells(grid, shape.first_texel.x, step.x, seen.left - cells.left, seen.right - cells.left);
    const auto [top, bottom] =
        texels_of_cells(grid, shape.first_texel.y, step.y, seen.top - cells.top, seen.bottom - cells.top);
    return Crop{left, top, right, bottom};
}

Occluder::Result Occluder::occlude(DrawJob job, std::span<std::uint32_t> indices) {
    if (job.mixes_filters && !indices.empty()) {
        // It serves one filter, and this one is likely to be the pile's.
        job.options.filter = job.filter_of(job.sheets->require(job.sprites[indices[indices.size() / 2]].sheet));
    }
    const std::optional<CellGrid> grid = cell_grid_for(job);
    if (!grid || indices.size() < 2) {
        return {indices};
    }
    coverage_.reset(grid->size, grid->clip);
    met_ = missing_ = 0;
    met_ns_ = saved_ns_ = 0;
    Crop* const crops = crop_room_.room_for(indices.size());
    // The sprites before `unseen` have not been looked at. Those that are left gather from `left` on.
    std::size_t unseen = indices.size();
    std::size_t left = indices.size();
    bool any_cropped = false;
    for (bool pays = true; pays && unseen > 0 && !coverage_.all_closed();) {
        fill_block(job, *grid, indices.first(unseen));
        for (std::size_t place = block_->count; place-- > 0 && spent_ns() < costs_.most_cpu_ns; ++met_) {
            const std::uint32_t index = indices[--unseen];
            if (const std::optional<Crop> crop =
                    is_passed_over(job, index) ? Crop{}
                                               : occlude_one(job, *grid, place, hides_what_is_behind(job, index))) {
                indices[--left] = index;
                crops[left] = *crop;
                any_cropped = any_cropped || *crop != Crop{};
            }
        }
        const double whole_draw_ns = met_ns_ * static_cast<double>(indices.size()) / static_cast<double>(met_);
        // An interface lies in front, and is all passed over, so the pile is judged only once it is reached.
        pays = spent_ns() < std::min(costs_.most_cpu_ns, met_ns_ == 0 && (job.mixes_filters || job.has_nodes())
                                                             ? HUGE_VAL
                                                             : saved_ns_ + costs_.tolerated_loss * whole_draw_ns);
    }
    // If it gave up, the rest are drawn whole.
    const std::size_t whole = coverage_.all_closed() ? 0 : unseen;
    // A column for them all would then cost more than the few crops save.
    any_cropped = any_cropped && whole <= 4 * (indices.size() - left);
    std::memmove(indices.data() + left - whole, indices.data(), whole * sizeof indices[0]);
    std::fill_n(crops + left - whole, any_cropped ? whole : 0, Crop{});
    left -= whole;
    return {indices.subspan(left), {crops + left, any_cropped ? indices.size() - left : 0}, missing_};
}

} // namespace flipbook::detail
