#pragma once

#include "render/draw_job.hpp"
#include "render/sorter.hpp"

namespace flipbook::detail {

/// One sprite in one draw, in world units, whatever features it uses. shaders/lib/instances.glsl reads it.
struct alignas(16) Instance {
    static constexpr int blend_shift = 30;

    Vec2 position;
    Vec2 scale;
    float rotation;
    Color tint;
    Color flash;
    /// The `FrameEntry` that holds the UV rectangle of the sprite's frameX/frameY, and above it the `Blend`.
    std::uint32_t frame;
};

static_assert(sizeof(Instance) == 2 * texel_bytes);

// The hot loops. Each is written once, with Highway, and runs on the best instruction set that the CPU has.

/// Keys, indices and frames are written as whole vectors, so they need room for this many more.
constexpr std::size_t kernel_overrun = 8;

/// What a pass has learnt about the sprites.
struct PassSummary {
    std::size_t kept = 0;
    std::size_t skipped = 0;
    SortRanges ranges{};
    /// Kept, but with the placeholder for a frame: their sheet lacks their clip.
    std::size_t missing = 0;
    /// Some that were kept multiply or screen.
    bool per_channel_blend = false;
    /// Some that were kept are rotated.
    bool rotation = false;
    /// Of those that were kept.
    SheetTraits sheets{};

    [[nodiscard]] bool is_sorted_on_cpu(const DrawJob& job) const {
        return ranges.need_sorting() && !job.orders_by_depth();
    }

    [[nodiscard]] std::optional<Processor> sorted_on(const DrawJob& job) const {
        return is_sorted_on_cpu(job) ? std::optional(Processor::cpu) : std::nullopt;
    }

    void add(const PassSummary& other) {
        kept += other.kept;
        skipped += other.skipped;
        missing += other.missing;
        per_channel_blend = per_channel_blend || other.per_channel_blend;
        rotation = rotation || other.rotation;
        sheets |= other.sheets;
        ranges.include(other.ranges);
    }
};

/// Where a pass writes, with a row for each sprite that it keeps.
struct InstanceColumns {
    Instance* instances = nullptr;
    KeyColumns keys{};
    /// For instances that the CPU will not read again.
    bool bypasses_cache = false;
    /// Each sprite's index in the job, unless this is null.
    std::uint32_t* sources = nullptr;
};

/// The one pass: culls, poses and writes the job's sprites in [begin, end).
PassSummary write_instances(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out);
/// The same without SIMD or tables, and keeping what is off the screen: the baseline.
PassSummary write_instances_plainly(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out);
void copy_past_cache(std::span<const Instance> from, Instance* to);

/// The first step of the pass alone. Writes the indices and keys of the sprites that may be seen.
PassSummary cull_sprites(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices,
                         const KeyColumns& keys);
/// The second step alone, for sprites that were not culled. Writes each one's row of the frame table.
/// Returns how many lack their clip.
std::size_t pose_sprites(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames);

inline Instance instance_of(const Sprite& sprite, std::uint32_t frame) {
    return {sprite.position, sprite.scale, sprite.rotation,
            sprite.tint,     sprite.flash, frame | static_cast<std::uint32_t>(sprite.blend) << Instance::blend_shift};
}

} // namespace flipbook::detail
