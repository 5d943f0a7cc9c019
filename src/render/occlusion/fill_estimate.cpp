#include "render/occlusion/fill_estimate.hpp"

#include "base/pixels.hpp"
#include "render/array/kernels.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t most_samples = 256;

bool is_in_view(const DrawJob& job, std::size_t index) {
    const Sprite& sprite = job.sprites[index];
    const UploadedSheet* const sheet = job.sheets->find(sprite.sheet);
    if (sheet == nullptr || !is_visible(sprite) || !std::isfinite(sprite.scale.x + sprite.scale.y)) {
        return false;
    }
    const Vec3 at{sprite.position.x, sprite.position.y, job.options.z.empty() ? 0 : job.options.z[index]};
    const auto reaches_view = [&](float radius) {
        const float reach = radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
        if (job.space != nullptr) {
            return std::all_of(job.space->planes.begin(), job.space->planes.end(), [&](const Space::Plane& plane) {
                return dot(plane.normal, at) + plane.offset <= reach;
            });
        }
        const View& view = job.view;
        return at[0] + reach >= view.world_min.x && at[0] - reach <= view.world_max.x &&
               at[1] + reach >= view.world_min.y && at[1] - reach <= view.world_max.y;
    };
    return reaches_view(0) ||
           (reaches_view(sheet->radius) && reaches_view(sheet->radius_of(Access::state(sprite.playback))));
}

/// Of the sprites that were sampled, as if there were no others.
FillEstimate fill_of(const DrawJob& job, const MaskTable& masks, std::span<const Sprite* const> sprites) {
    std::array<std::uint32_t, most_samples> frames;
    pose_sprites(job, sprites, frames.data());
    const View& view = job.view;
    const double pixels_a_unit =
        std::abs(double{view.x_axis.x} * view.y_axis.y - double{view.x_axis.y} * view.y_axis.x);
    const auto zoom = static_cast<float>(std::sqrt(pixels_a_unit));
    const auto screen = static_cast<double>(area(size_of(job.target.clip)));
    double pixels = 0;
    double opaque_pixels = 0;
    double stretched_rows = 0;
    Vec2 low = sprites[0]->position;
    Vec2 high = low;
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        const Sprite& sprite = *sprites[i];
        const FrameEntry::Pair size = job.sheets->frames()[frames[i]].trim_size;
        const double texels = static_cast<double>(size[0]) * size[1];
        const double own = std::min(texels * std::abs(double{sprite.scale.x} * sprite.scale.y) * pixels_a_unit, screen);
        pixels += own;
        if (const Vec2 scale = sprite.scale * zoom; sprite.rotation == 0 && (std::abs(scale.x) != 1 || scale.y != 1)) {
            stretched_rows +=
                std::min(std::abs(scale.y) * static_cast<float>(size[1]), static_cast<float>(job.target.clip.height));
        }
        if (texels > 0 && sprite.rotation == 0 && is_opaque(sprite)) {
            opaque_pixels += own * masks[frames[i]].opaque_share;
        }
        low = {std::min(low.x, sprite.position.x), std::min(low.y, sprite.position.y)};
        high = {std::max(high.x, sprite.position.x), std::max(high.y, sprite.position.y)};
    }
    const double side = std::sqrt(pixels / static_cast<double>(sprites.size()));
    const double covered = ((double{high.x} - low.x) * zoom + side) * ((double{high.y} - low.y) * zoom + side);
    return {.pixels = pixels,
            .opaque_depth = opaque_pixels / std::max(std::min(covered, screen), 1.0),
            .fills_screen = covered >= screen,
            .stretched_rows = stretched_rows / static_cast<double>(sprites.size())};
}

} // namespace

FillEstimate estimate_fill(const DrawJob& job, const MaskTable& masks) {
    const std::size_t count = job.sprites.size();
    if (count == 1) {
        return {.sprites_in_view = 1};
    }
    std::array<const Sprite*, most_samples> in_view;
    std::size_t seen = 0;
    const std::size_t samples = std::clamp(count / 32, std::min<std::size_t>(count, 16), most_samples);
    for (std::size_t i = 0; i < samples; ++i) {
        if (const std::size_t index = sample_index(i, samples, count); is_in_view(job, index)) {
            in_view[seen++] = &job.sprites[index];
        }
    }
    const bool measures = seen > 0 && !masks.empty() && job.view.flat && job.space == nullptr;
    const FillEstimate sampled = measures ? fill_of(job, masks, {in_view.data(), seen}) : FillEstimate{};
    const double weight = static_cast<double>(count) / static_cast<double>(samples);
    return {static_cast<double>(seen) * weight, sampled.pixels * weight, sampled.opaque_depth * weight,
            sampled.fills_screen, sampled.stretched_rows};
}

} // namespace flipbook::detail
