#include "render/array/kernels.hpp"

#include <cmath>

namespace flipbook::detail {

PassSummary write_instances_plainly(const DrawJob& job, std::size_t begin, std::size_t end,
                                    const InstanceColumns& out) {
    PassSummary summary;
    for (std::size_t index = begin; index < end; ++index) {
        const Sprite& sprite = job.sprites[index];
        const float z = job.options.z.empty() ? 0 : job.options.z[index];
        const UploadedSheet* sheet = job.sheets->find(sprite.sheet);
        const std::array numbers{sprite.position.x, sprite.position.y, sprite.scale.x,
                                 sprite.scale.y,    sprite.rotation,   z};
        const NodeRun::Fate fate = job.has_nodes() ? job.nodes.run_of(index).fate : NodeRun::plain;
        if (fate == NodeRun::hidden) {
            continue;
        }
        if (sheet == nullptr || fate == NodeRun::skipped ||
            !std::all_of(numbers.begin(), numbers.end(), [](float n) { return std::isfinite(n); })) {
            ++summary.skipped;
        } else if (is_visible(sprite)) {
            const std::uint32_t frame = sheet->entry_at(Access::state(sprite.playback), job.now);
            summary.missing += frame == 0 ? 1 : 0;
            out.instances[summary.kept] = instance_of(sprite, frame);
            out.keys.layers[summary.kept] = sprite.layer;
            summary.ranges.layers.include(sprite.layer);
            if (job.options.sort != Sort::layer) {
                out.keys.depth_keys[summary.kept] =
                    depth_key(dot(job.sort_axis(), {sprite.position.x, sprite.position.y, z}));
                summary.ranges.depth_keys.include(out.keys.depth_keys[summary.kept]);
            }
            if (out.sources != nullptr) {
                out.sources[summary.kept] = static_cast<std::uint32_t>(index);
            }
            summary.per_channel_blend = summary.per_channel_blend || is_per_channel(sprite.blend);
            summary.rotation = summary.rotation || sprite.rotation != 0;
            summary.sheets |= sheet->traits();
            ++summary.kept;
        }
    }
    return summary;
}

} // namespace flipbook::detail
