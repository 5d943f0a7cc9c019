#include "raster/occluder.hpp"

#include "raster/turned_shapes.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

constexpr double tolerated_loss = 0.03;

double area_of(const Block& block, std::size_t i) {
    const Float4& corners = block.shapes[i].corners;
    const Vec2 diagonal{corners[2] - corners[0], corners[3] - corners[1]};
    switch (block.states[i]) {
    case Block::upright:
        return diagonal.x * diagonal.y;
    case Block::turned:
        return std::abs(block.edges[i].x * diagonal.y - block.edges[i].y * diagonal.x);
    default:
        return 0;
    }
}

/// The cells that the block's shapes cover, estimated from a sample of them.
double sampled_area(const Block& block) {
    constexpr std::size_t stride = 17;
    double sum = 0;
    double samples = 0;
    for (std::size_t i = 0; i < block.count; i += stride) {
        sum += area_of(block, i);
        ++samples;
    }
    return sum * static_cast<double>(block.count) / samples;
}

} // namespace

void Occluder::begin(const DrawJob& job, const CellGrid& grid, std::size_t sprite_count, DrawCosts costs) {
    job_ = &job;
    grid_ = &grid;
    active_ = sprite_count > 1;
    costs_ = costs;
    total_ = sprite_count;
    met_ = 0;
    met_ns_ = 0;
    saved_ns_ = 0;
}

void Occluder::occlude(const MaskTable& masks, Block& block) {
    if (!active_) {
        return;
    }
    const bool first = met_ == 0;
    met_ += block.count;
    met_ns_ += static_cast<double>(block.count) * costs_.sprite + sampled_area(block) * costs_.pixel;
    const double allowance = tolerated_loss * met_ns_ * static_cast<double>(total_) / static_cast<double>(met_);
    if (first) {
        active_ = Coverage::reset_ns(grid_->size) < allowance;
        if (active_) {
            coverage_.reset(grid_->size, grid_->clip);
        }
    }
    for (std::size_t i = block.count; active_ && i-- > 0;) {
        if (block.states[i] == Block::upright) {
            occlude_upright(masks, block, i);
        } else if (block.states[i] == Block::turned) {
            occlude_turned(block, i);
        }
        active_ = coverage_.spent_ns() - saved_ns_ < allowance;
    }
}

Bounds Occluder::stamp(const TileMasks& masks, const Block& block, std::size_t index, Vec2 step, Bounds box) {
    const Sprite& sprite = *block.sprites[index];
    const Shape& shape = block.shapes[index];
    const FrameEntry& frame = job_->sheets->frames()[block.frames[index]];
    const bool hides = sprite.tint.a == 255 && sprite.blend == Blend::normal;
    // The texel of the tile at the centre of the shape's first cell, and how far from it a pixel's samples may read.
    const Vec2 first =
        Vec2{shape.uv[0], shape.uv[1]} - Vec2{frame.atlas_corner[0], frame.atlas_corner[1]} + step * 0.5F;
    const float texels_a_cell = std::max(std::abs(step.x), std::abs(step.y));
    const float filter =
        job_->averages() ? 0.5F * std::max(texels_a_cell * grid_->pixel_size, 1.0F) : grid_->filter_reach;
    const float margin = filter + grid_->sample_spread * texels_a_cell + sampling_slack;
    const Vec2 corner{shape.corners[0], shape.corners[1]};
    if (std::abs(step.x) != 1 || step.y != 1 || margin > 1) {
        const Vec2 start{first.x - corner.x * step.x, first.y - corner.y * step.y};
        return coverage_.stamp_stretched(masks.exact, {start, step, margin}, box, hides);
    }
    const bool mirrored = step.x < 0;
    const int border = margin < 0.5F ? 0 : 1;
    const auto floor_of = [](float texels) { return static_cast<int>(texels + 4) - 4; };
    const int column = mirrored ? frame.ink_size[0] - 1 - floor_of(first.x) : floor_of(first.x);
    return coverage_.stamp(border == 0 ? masks.exact : masks.loose, mirrored,
                           static_cast<int>(corner.x) - column - border,
                           static_cast<int>(corner.y) - floor_of(first.y) - border, box, hides);
}

void Occluder::occlude_upright(const MaskTable& masks, Block& block, std::size_t index) {
    Shape& shape = block.shapes[index];
    const auto [left, top, right, bottom] = shape.corners;
    const double before = area_of(block, index);
    Bounds seen = coverage_.narrowed(
        {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right), static_cast<int>(bottom)});
    if (!seen.empty()) {
        const Vec2 scale = block.sprites[index]->scale;
        const Vec2 step{1 / (scale.x * grid_->zoom.x), 1 / (scale.y * grid_->zoom.y)};
        seen = stamp(masks[block.frames[index]], block, index, step, seen);
        if (!seen.empty()) {
            const Vec2 low{seen.left, seen.top};
            const Vec2 high{seen.right, seen.bottom};
            shape = {{low.x, low.y, high.x, high.y},
                     {shape.uv[0] + (low.x - left) * step.x, shape.uv[1] + (low.y - top) * step.y,
                      shape.uv[2] + (high.x - right) * step.x, shape.uv[3] + (high.y - bottom) * step.y}};
            saved_ns_ += (before - area_of(block, index)) * costs_.pixel;
            return;
        }
    }
    block.states[index] = Block::dropped;
    saved_ns_ += costs_.sprite + before * costs_.pixel;
}

void Occluder::occlude_turned(Block& block, std::size_t index) {
    if (!coverage_.any_open(coverage_.narrowed(bounds_of_turned(*grid_, block.shapes[index], block.edges[index])))) {
        saved_ns_ += costs_.sprite + area_of(block, index) * costs_.pixel;
        block.states[index] = Block::dropped;
    }
}

} // namespace flipbook::detail
