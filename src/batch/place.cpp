#include "batch/place.hpp"

#include <bit>
#include <cmath>

namespace flipbook::detail {
namespace {

/// The first pixel whose centre is at or past `edge`.
float pixel_from(float edge) {
    return std::ceil(edge - 0.5F);
}

struct Axis {
    float zoom, fraction, whole;
    int clip_start, clip_length;
};

/// One axis of an unrotated sprite. avx2.cpp does the same sums in the same order.
bool place_axis(const Job& job, const Axis& axis, float position, float scale, const Cel& cel, std::size_t i,
                Shape& shape) {
    const float pivot = cel.anchors[i];
    const float low = cel.boxes[job.box_index()][i];
    const float high = cel.boxes[job.box_index()][i + 2];
    const float texel = scale * axis.zoom;
    float origin = (position - pivot * scale) * axis.zoom + axis.fraction;
    // Summed in world units, so that sprites which abut there share their edge here.
    float from = (position + (low - pivot) * scale) * axis.zoom + axis.fraction;
    float to = (position + (high - pivot) * scale) * axis.zoom + axis.fraction;
    if (job.snaps_whole_scales() && texel == std::floor(texel)) {
        origin = pixel_from(origin);
        from = origin + low * texel;
        to = origin + high * texel;
    }
    if (std::isnan(from + to) || !std::isfinite(origin)) {
        return false;
    }
    constexpr float far = 1e6F;
    const float start = (job.cull ? static_cast<float>(axis.clip_start) : -far) - axis.whole;
    const float end = (job.cull ? static_cast<float>(axis.clip_start + axis.clip_length) : far) - axis.whole;
    const float first = std::max(pixel_from(std::min(from, to)), start);
    const float last = std::min(pixel_from(std::max(from, to)), end);
    if (!(first < last)) {
        return false;
    }
    const float step = 1 / texel;
    shape.corners[i] = first + axis.whole;
    shape.corners[i + 2] = last + axis.whole;
    shape.uv[i] = (first - origin) * step + cel.anchors[i + 2];
    shape.uv[i + 2] = (last - origin) * step + cel.anchors[i + 2];
    return true;
}

bool place_on_pixels(const Job& job, const Sprite& sprite, const Cel& cel, Shape& shape) {
    const View& view = job.view;
    const Rect clip = job.target.clip;
    return place_axis(job, {view.x_axis.x, view.fraction.x, view.whole.x, clip.x, clip.width}, sprite.position.x,
                      sprite.scale.x, cel, 0, shape) &&
           place_axis(job, {view.y_axis.y, view.fraction.y, view.whole.y, clip.y, clip.height}, sprite.position.y,
                      sprite.scale.y, cel, 1, shape);
}

/// A direction in the world, as it appears at `at`, in pixels.
Vec2 on_screen(const Job& job, Vec2 at, Vec2 direction) {
    if (job.view.flat) {
        return job.view.x_axis * direction.x + job.view.y_axis * direction.y;
    }
    const auto& m = job.view.to_clip.values;
    const auto point = [&](std::size_t row) { return m[row] * at.x + m[4 + row] * at.y + m[12 + row]; };
    const auto slope = [&](std::size_t row) { return m[row] * direction.x + m[4 + row] * direction.y; };
    const auto projected = [&](std::size_t row) { return (slope(row) - point(row) * slope(3) / point(3)) / point(3); };
    const Vec2 half = Vec2{job.target.viewport.width, job.target.viewport.height} * 0.5F;
    return {projected(0) * half.x, projected(1) * half.y};
}

bool is_out_of_sight(const Job& job, const std::array<Vec2, 4>& corners) {
    const Rect clip = job.target.clip;
    const auto& m = job.view.to_clip.values;
    unsigned outside = 0b1111;
    for (const Vec2 corner : corners) {
        Vec2 low{clip.x, clip.y};
        Vec2 high{clip.x + clip.width, clip.y + clip.height};
        Vec2 at = corner;
        if (!job.view.flat) {
            const float w = m[3] * corner.x + m[7] * corner.y + m[15];
            at = {m[0] * corner.x + m[4] * corner.y + m[12], m[1] * corner.x + m[5] * corner.y + m[13]};
            low = {-w, -w};
            high = {w, w};
        }
        outside &=
            (at.x < low.x ? 1U : 0) | (at.x > high.x ? 2U : 0) | (at.y < low.y ? 4U : 0) | (at.y > high.y ? 8U : 0);
    }
    return outside != 0;
}

/// The part of a frame to draw, in the frame's full-size texels, and what the shader needs to find it.
struct Source {
    Float4 box{};
    Float4 uv{};
    const Tile* tile = nullptr;
};

Source direct_source(const Job& job, const Cel& cel) {
    const Float4& box = cel.boxes[job.box_index()];
    return {box,
            {box[0] + cel.anchors[2], box[1] + cel.anchors[3], box[2] + cel.anchors[2], box[3] + cel.anchors[3]},
            cel.tile};
}

Source clamped_source(const Job& job, const Sprite& sprite, const Cel& cel, Vec2 across, Vec2 down) {
    const auto& levels = job.catalog->resident(sprite.sheet).levels;
    std::size_t level = 0;
    if (job.averages() && !job.has_shader()) {
        // The shader averages up to two texels across; past that, take a smaller copy.
        const auto length = [&](Vec2 texel) {
            const Vec2 seen = on_screen(job, sprite.position, texel);
            return std::hypot(seen.x, seen.y);
        };
        float pixels_per_texel = std::min(length(across), length(down));
        for (; pixels_per_texel < 0.5F && level + 1 < levels.size(); pixels_per_texel *= 2) {
            ++level;
        }
    }
    const Tile* tile = levels[level].tile_of(cel.frame);
    if (tile == nullptr) {
        return {};
    }
    const Picture& picture = levels[level].pictures()[cel.frame];
    const Rect ink = picture.stored;
    // Multisampling would soften a trimmed edge, and a host's shader may paint outside the ink.
    const Rect quad = job.target.multisampled || job.has_shader()
                          ? whole(picture.size)
                          : intersection(whole(picture.size), {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2});
    const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
    const int left = ink.x - quad.x;
    const int top = ink.y - quad.y;
    const TileBounds bounds{{narrow(quad.width), narrow(quad.height)},
                            {narrow(tile->x - left), narrow(tile->y - top)},
                            {narrow(left), narrow(top), narrow(left + ink.width), narrow(top + ink.height)}};
    const Size full = levels[0].pictures()[cel.frame].size;
    const auto x = [&](int texels) {
        return static_cast<float>(texels * full.width) / static_cast<float>(picture.size.width);
    };
    const auto y = [&](int texels) {
        return static_cast<float>(texels * full.height) / static_cast<float>(picture.size.height);
    };
    return {
        {x(quad.x), y(quad.y), x(quad.x + quad.width), y(quad.y + quad.height)}, std::bit_cast<Float4>(bounds), tile};
}

bool place_freely(const Job& job, Block& block, std::size_t index) {
    const Sprite& sprite = *block.sprites[index];
    const Cel& cel = *block.cels[index];
    const View& view = job.view;
    const Vec2 turn = sprite.rotation == 0 ? Vec2{1, 0} : Vec2{std::cos(sprite.rotation), std::sin(sprite.rotation)};
    const Vec2 across = turn * sprite.scale.x;
    const Vec2 down = Vec2{-turn.y, turn.x} * sprite.scale.y;
    const Source source = job.clamps() ? clamped_source(job, sprite, cel, across, down) : direct_source(job, cel);
    if (source.tile == nullptr) {
        return false;
    }
    const auto point = [&](float x, float y) {
        const Vec2 world = sprite.position + (across * (x - cel.anchors[0]) + down * (y - cel.anchors[1]));
        return view.flat ? view.x_axis * world.x + view.y_axis * world.y + view.fraction : world;
    };
    Vec2 shift = view.whole;
    if (job.options.snap && view.upright && sprite.rotation == 0) {
        const auto snapping = [](float origin, float texel) {
            return texel == std::floor(texel) ? pixel_from(origin) - origin : 0;
        };
        const Vec2 origin = point(0, 0);
        shift += {snapping(origin.x, across.x * view.x_axis.x), snapping(origin.y, down.y * view.y_axis.y)};
    }
    const auto [left, top, right, bottom] = source.box;
    const std::array<Vec2, 4> corners{point(left, top) + shift, point(right, top) + shift, point(right, bottom) + shift,
                                      point(left, bottom) + shift};
    const Vec2 sum = corners[0] + corners[1] + corners[2];
    if (!std::isfinite(sum.x + sum.y) || (job.cull && is_out_of_sight(job, corners))) {
        return false;
    }
    block.shapes[index] = {{corners[0].x, corners[0].y, corners[2].x, corners[2].y}, source.uv};
    block.edges[index] = corners[1] - corners[0];
    block.pages[index] = source.tile->page;
    return true;
}

} // namespace

void place_one(const Job& job, Block& block, std::size_t index) {
    const Sprite& sprite = *block.sprites[index];
    if (job.on_pixels() && sprite.rotation == 0) {
        const Cel& cel = *block.cels[index];
        const bool seen = cel.tile != nullptr && place_on_pixels(job, sprite, cel, block.shapes[index]);
        block.states[index] = seen ? Block::on_pixels : Block::dropped;
    } else {
        block.states[index] = place_freely(job, block, index) ? Block::free : Block::dropped;
    }
}

void place(const Job& job, Block& block) {
    for (std::size_t i = 0; i < block.count; ++i) {
        place_one(job, block, i);
    }
}

} // namespace flipbook::detail
