#include "batch/occlude.hpp"

#include <cmath>

namespace flipbook::detail {
namespace {

/// How far a rasteriser's rounding may move a sample, in texels.
constexpr float sampling_slack = 1.0F / 32;
constexpr double tolerated_loss = 0.03;

double area_of(const Block& block, std::size_t i) {
    const Float4& corners = block.shapes[i].corners;
    const Vec2 diagonal{corners[2] - corners[0], corners[3] - corners[1]};
    switch (block.states[i]) {
    case Block::on_pixels:
        return diagonal.x * diagonal.y;
    case Block::free:
        return std::abs(block.edges[i].x * diagonal.y - block.edges[i].y * diagonal.x);
    default:
        return 0;
    }
}

} // namespace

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

void Occluder::begin(const Job& job, std::size_t sprite_count, DrawCosts costs) {
    // With these, a sprite that is opaque by its mask might still let others through.
    const bool sure = job.view.flat && !job.clamps() && !job.target.depth_tested;
    active_ = sure && job.view.upright && sprite_count > 1;
    costs_ = costs;
    total_ = sprite_count;
    met_ = 0;
    met_ns_ = 0;
    saved_ns_ = 0;
}

void Occluder::occlude(const Job& job, Block& block) {
    if (!active_) {
        return;
    }
    const bool first = met_ == 0;
    met_ += block.count;
    met_ns_ += static_cast<double>(block.count) * costs_.sprite + sampled_area(block) * costs_.pixel;
    const double allowance = tolerated_loss * met_ns_ * static_cast<double>(total_) / static_cast<double>(met_);
    if (first) {
        active_ = Coverage::reset_ns(job.target.viewport) < allowance;
        if (active_) {
            coverage_.reset(job.target.viewport, job.target.clip);
        }
    }
    for (std::size_t i = block.count; active_ && i-- > 0;) {
        if (block.states[i] == Block::on_pixels) {
            occlude_on_pixels(job, block, i);
        } else if (block.states[i] == Block::free) {
            occlude_free(job, block, i);
        }
        active_ = coverage_.spent_ns() - saved_ns_ < allowance;
    }
}

void Occluder::occlude_on_pixels(const Job& job, Block& block, std::size_t index) {
    Shape& shape = block.shapes[index];
    const auto [left, top, right, bottom] = shape.corners;
    const Bounds box{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right), static_cast<int>(bottom)};
    const double before = area_of(block, index);
    Bounds seen = coverage_.narrowed(box);
    if (!seen.empty()) {
        const Sprite& sprite = *block.sprites[index];
        const Tile& tile = *block.cels[index]->tile;
        const bool hides = sprite.tint.a == 255 && sprite.blend == Blend::normal;
        const bool nearest = job.options.filter == Filter::nearest;
        const Vec2 step{1 / (sprite.scale.x * job.view.x_axis.x), 1 / (sprite.scale.y * job.view.y_axis.y)};
        const Vec2 corner = Vec2{shape.uv[0], shape.uv[1]} - Vec2{tile.x, tile.y};
        if (nearest && std::abs(step.x) == 1 && step.y == 1) {
            const bool mirrored = step.x < 0;
            const int cut =
                mirrored ? tile.picture.stored.width - static_cast<int>(corner.x) : static_cast<int>(corner.x);
            seen = coverage_.stamp(tile.masks, mirrored, box.left - cut, box.top - static_cast<int>(corner.y), seen,
                                   hides);
        } else {
            const Vec2 start{corner.x + (0.5F - left) * step.x, corner.y + (0.5F - top) * step.y};
            const Stretch stretch{start, step, (nearest ? 0 : 0.5F) + sampling_slack};
            seen = coverage_.stamp_stretched(tile.masks, tile.picture.stored.height, stretch, seen, hides);
        }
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

void Occluder::occlude_free(const Job& job, Block& block, std::size_t index) {
    const auto [x0, y0, x2, y2] = block.shapes[index].corners;
    const Vec2 edge = block.edges[index];
    const auto [left, right] = std::minmax({x0, x0 + edge.x, x2, x2 - edge.x});
    const auto [top, bottom] = std::minmax({y0, y0 + edge.y, y2, y2 - edge.y});
    const auto within = [](float value, int length) {
        return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(length)));
    };
    const Size size = job.target.viewport;
    const Bounds box{within(left, size.width), within(top, size.height), within(right + 1, size.width),
                     within(bottom + 1, size.height)};
    if (box.empty() || !coverage_.any_open(coverage_.narrowed(box))) {
        saved_ns_ += costs_.sprite + area_of(block, index) * costs_.pixel;
        block.states[index] = Block::dropped;
    }
}

} // namespace flipbook::detail
