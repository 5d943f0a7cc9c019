#pragma once

#include "batch/blend_runs.hpp"
#include "batch/draw_job.hpp"
#include "batch/sorter.hpp"

namespace flipbook::detail {

// The hot loops. Each is written once, with Highway, and runs on the best instruction set that the processor has.

/// Keys, indices and frames are written as whole vectors, so they need room for this many more.
constexpr std::size_t kernel_overrun = 8;

/// What a pass has learnt about the sprites.
struct Tally {
    std::size_t kept = 0;
    std::size_t skipped = 0;
    SortRanges ranges{};
    /// Kept, but with the placeholder for a frame: their sheet lacks their clip.
    std::size_t missing = 0;
    /// Some that were kept multiply or screen.
    bool by_channel = false;
    /// Some that were kept have extras which the shader must see.
    bool shades_extras = false;

    void add(const Tally& other) {
        kept += other.kept;
        skipped += other.skipped;
        missing += other.missing;
        by_channel = by_channel || other.by_channel;
        ranges.include(other.ranges);
    }
};

/// Where a pass writes, with a row for each sprite that it keeps.
struct InstanceColumns {
    Instance* instances = nullptr;
    KeyColumns keys{};
    /// For instances that the processor will not read again.
    bool bypasses_cache = false;
    /// Each sprite's index in the job, unless this is null.
    std::uint32_t* sources = nullptr;
};

/// The one pass: culls, poses and writes the job's sprites in [begin, end).
Tally write_instances(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out);
/// The same without SIMD or tables, and keeping what is off the screen: the baseline.
Tally write_instances_plainly(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out);
void copy_past_cache(std::span<const Instance> from, Instance* to);

/// The first step of the pass alone. Writes the indices and keys of the sprites that may be seen.
Tally cull_sprites(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices,
                   const KeyColumns& keys);
/// The second step alone, for sprites that were not culled. Writes each one's row of the frame table.
/// Returns how many lack their clip.
std::size_t pose_sprites(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames);

inline Instance instance_of(const Sprite& sprite, std::uint32_t frame) {
    return {sprite.position, sprite.scale, sprite.rotation,
            sprite.tint,     sprite.flash, frame | static_cast<std::uint32_t>(sprite.blend) << Instance::blend_shift};
}

} // namespace flipbook::detail
