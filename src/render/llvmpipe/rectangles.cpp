#include "render/llvmpipe/rectangles.hpp"

namespace flipbook::detail {

bool suits_rectangles(const DrawJob& job, const SpriteFeatures& features) {
    return job.view.upright && job.space == nullptr && !job.cuts_out() && !job.clamps_to_frame() &&
           !job.options.lighting && !job.has_nodes() && job.sheets->atlas().pages().count <= 1 &&
           !features.per_channel_blend && (features.columns & ~column_set<CropColumn>()).none();
}

const ShaderFiles& rectangle_shaders_for(const DrawJob& job, std::span<const std::uint32_t> indices) {
    bool tinted = false;
    bool flashed = false;
    for (const std::uint32_t index : indices) {
        const Sprite& sprite = job.sprites[index];
        tinted |= std::bit_cast<std::uint32_t>(sprite.tint) != ~0U || sprite.blend != Blend::normal;
        flashed |= sprite.flash.a != 0;
    }
    return rectangle_shaders[flashed ? 2 : tinted ? 1 : 0];
}

bool can_simplify_filter(const DrawJob& job) {
    return averages(job.options.filter) && !job.mixes_filters && !job.has_nodes() && !job.has_custom_shader() &&
           job.space == nullptr && !job.cuts_out();
}

// Both filters average over a box, and a box of one texel is what linear filtering reads.
Filter simplest_filter(const DrawJob& job, std::span<const std::uint32_t> indices) {
    const auto box_is_a_texel = [&](float pixels_a_texel) {
        return job.options.filter == Filter::smooth ? std::abs(pixels_a_texel) >= 1 : std::abs(pixels_a_texel) == 1;
    };
    const auto linear_will_do = [&](std::uint32_t index) {
        const Sprite& sprite = job.sprites[index];
        return sprite.rotation == 0 && box_is_a_texel(sprite.scale.x * job.view.x_axis.x) &&
               box_is_a_texel(sprite.scale.y * job.view.y_axis.y);
    };
    return can_simplify_filter(job) && job.view.upright && std::all_of(indices.begin(), indices.end(), linear_will_do)
               ? Filter::linear
               : job.options.filter;
}

} // namespace flipbook::detail
