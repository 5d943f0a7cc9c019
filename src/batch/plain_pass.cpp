#include "batch/kernels.hpp"

#include <cmath>

namespace flipbook::detail {

Tally write_instances_plainly(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    Tally tally;
    for (const Sprite& sprite : job.sprites.subspan(begin, end - begin)) {
        const UploadedSheet* sheet = job.sheets->find(sprite.sheet);
        const std::array numbers{sprite.position.x, sprite.position.y, sprite.scale.x, sprite.scale.y, sprite.rotation};
        if (sheet == nullptr ||
            !std::all_of(numbers.begin(), numbers.end(), [](float n) { return std::isfinite(n); })) {
            ++tally.skipped;
        } else if (sprite.visible) {
            out.instances[tally.kept] = instance_of(sprite, sheet->entry_at(Access::state(sprite.playback), job.now));
            out.keys.layers[tally.kept] = sprite.layer;
            tally.ranges.layers.include(sprite.layer);
            if (job.options.sort != Sort::layer) {
                out.keys.depth_keys[tally.kept] = depth_key(sprite, job.options.sort);
                tally.ranges.depth_keys.include(out.keys.depth_keys[tally.kept]);
            }
            ++tally.kept;
        }
    }
    return tally;
}

} // namespace flipbook::detail
