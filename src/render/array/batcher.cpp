#include "render/array/batcher.hpp"

#include <hwy/cache_control.h>

#include <atomic>

namespace flipbook::detail {
namespace {

/// Puts `SpriteExtras::sort_y` into the keys of the sprites that were kept, whose indices are `sources`.
void apply_sort_y(const DrawJob& job, const std::uint32_t* sources, const KeyColumns& keys, PassSummary& summary) {
    if (job.options.extras.empty() || job.options.sort == Sort::layer) {
        return;
    }
    const Vec3 axis = job.sort_axis();
    summary.ranges.depth_keys = {};
    for (std::size_t row = 0; row < summary.kept; ++row) {
        const std::uint32_t index = sources[row];
        if (const SpriteExtras& extras = job.options.extras[index]; extras.sort_y) {
            const Vec2 at = job.sprites[index].position;
            const float z = job.options.z.empty() ? 0 : job.options.z[index];
            keys.depth_keys[row] = depth_key(dot(axis, {at.x, sorting_y(extras, at.y), z}));
        }
        summary.ranges.depth_keys.include(keys.depth_keys[row]);
    }
}

/// Gives the sprites of each group its layer and its key. Those of a figure that is in no group tie already, but in a
/// 3D view their key must have their z.
void apply_run_keys(const DrawJob& job, const std::uint32_t* sources, const KeyColumns& keys, PassSummary& summary) {
    const Vec3 axis = job.sort_axis();
    std::uint32_t first = 0;
    std::size_t row = 0;
    for (const NodeRun& run : job.nodes.runs) {
        std::size_t end_row = std::min<std::size_t>(row + run.end - first, summary.kept);
        if (end_row > row && sources[end_row - 1] >= run.end) {
            end_row = static_cast<std::size_t>(std::lower_bound(sources + row, sources + end_row, run.end) - sources);
        }
        if (run.is_grouped && end_row > row) {
            std::fill(keys.layers + row, keys.layers + end_row, run.layer);
            summary.ranges.layers.include(run.layer);
        }
        if (run.fate == NodeRun::boxed && end_row > row && job.options.sort != Sort::layer &&
            (run.is_grouped || job.space != nullptr)) {
            const float z = job.options.z.empty() ? 0 : job.options.z[first];
            const DepthKey key = depth_key(dot(axis, {run.sorting_point.x, run.sorting_point.y, z}));
            std::fill(keys.depth_keys + row, keys.depth_keys + end_row, key);
            summary.ranges.depth_keys.include(key);
        }
        first = run.end;
        row = end_row;
    }
}

void apply_sort_keys(const DrawJob& job, const std::uint32_t* sources, const KeyColumns& keys, PassSummary& summary) {
    apply_sort_y(job, sources, keys, summary);
    apply_run_keys(job, sources, keys, summary);
}

std::size_t pose_and_write(const DrawJob& job, std::span<const std::uint32_t> indices, Instance* out) {
    constexpr std::size_t block_size = 64;
    std::array<const Sprite*, block_size> sprites{};
    std::array<std::uint32_t, block_size> frames{};
    std::size_t missing = 0;
    for (std::size_t first = 0; first < indices.size(); first += block_size) {
        const std::size_t count = std::min(block_size, indices.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            sprites[i] = &job.sprites[indices[first + i]];
            const Sprite& later = job.sprites[indices[std::min(first + i + block_size, indices.size() - 1)]];
            hwy::Prefetch(&later);
            hwy::Prefetch(&later.visible);
        }
        missing += pose_sprites(job, {sprites.data(), count}, frames.data());
        std::transform(sprites.data(), sprites.data() + count, frames.data(), out + first,
                       [](const Sprite* sprite, std::uint32_t frame) { return instance_of(*sprite, frame); });
    }
    return missing;
}

} // namespace

Batcher::Batcher(Workers& workers, Sorter& sorter, bool plain)
    : workers_(workers), sorter_(sorter), pass_(plain ? write_instances_plainly : write_instances),
      summaries_(workers.count()) {}

PassSummary Batcher::write_in_one_pass(const DrawJob& job, Instance* out, bool notes_sources) {
    // More instances than this would only push the sprites out of the cache.
    constexpr std::size_t worth_bypassing_cache = 32'768;
    const std::size_t count = job.sprites.size();
    sorter_.reserve(count + kernel_overrun);
    notes_sources = notes_sources || !job.options.z.empty() || !job.options.extras.empty() || job.has_nodes();
    const InstanceColumns columns{out, sorter_.keys(), count > worth_bypassing_cache,
                                  notes_sources ? index_room_.room_for(count) : nullptr};
    PassSummary summary =
        workers_.parts_for(count) == 1 ? pass_(job, 0, count, columns) : write_on_threads(job, columns);
    sources_ = {columns.sources, notes_sources ? summary.kept : 0};
    apply_sort_keys(job, columns.sources, columns.keys, summary);
    return summary;
}

// A thread learns where its chunk goes once the chunk before has been counted, so the output has no gaps.
PassSummary Batcher::write_on_threads(const DrawJob& job, const InstanceColumns& out) {
    Chunk* const chunks = chunks_.room_for(workers_.count());
    const std::size_t end = job.sprites.size();
    PassSummary summary;
    std::atomic<std::size_t> next_to_take = 0;
    std::atomic<std::size_t> next_to_count = 0;
    workers_.run(workers_.count(), [&](std::size_t part) {
        Chunk& chunk = chunks[part];
        const InstanceColumns own{chunk.instances.data(),
                                  {chunk.depth_keys.data(), chunk.layers.data()},
                                  false,
                                  out.sources != nullptr ? chunk.sources.data() : nullptr};
        for (std::size_t first = 0; (first = next_to_take.fetch_add(chunk_size)) < end;) {
            const PassSummary done = pass_(job, first, std::min(first + chunk_size, end), own);
            while (next_to_count.load(std::memory_order_acquire) != first) {
                std::this_thread::yield();
            }
            const std::size_t place = summary.kept;
            summary.add(done);
            next_to_count.store(first + chunk_size, std::memory_order_release);
            copy_past_cache({chunk.instances.data(), done.kept}, out.instances + place);
            own.keys.move_rows(done.kept, out.keys.from_row(place), job.options.sort);
            if (out.sources != nullptr) {
                std::copy_n(chunk.sources.begin(), done.kept, out.sources + place);
            }
        }
    });
    return summary;
}

std::span<std::uint32_t> Batcher::select(const DrawJob& job, PassSummary& summary) {
    const std::size_t count = job.sprites.size();
    const std::size_t parts = workers_.parts_for(count);
    const std::size_t rows = count + workers_.count() * kernel_overrun;
    std::uint32_t* const indices = index_room_.room_for(rows);
    sorter_.reserve(rows);
    const KeyColumns keys = sorter_.keys();
    const auto start = [&](std::size_t part) { return count * part / parts; };
    const auto first_row = [&](std::size_t part) { return start(part) + part * kernel_overrun; };
    workers_.run(parts, [&](std::size_t part) {
        summaries_[part] =
            cull_sprites(job, start(part), start(part + 1), indices + first_row(part), keys.from_row(first_row(part)));
    });
    summary = summaries_[0];
    for (std::size_t part = 1; part < parts; ++part) {
        std::memmove(indices + summary.kept, indices + first_row(part), summaries_[part].kept * sizeof *indices);
        keys.from_row(first_row(part)).move_rows(summaries_[part].kept, keys.from_row(summary.kept), job.options.sort);
        summary.add(summaries_[part]);
    }
    apply_sort_keys(job, indices, keys, summary);
    if (!summary.is_sorted_on_cpu(job)) {
        return {indices, summary.kept};
    }
    const std::uint32_t* const order = sort(summary);
    std::uint32_t* const sorted = order_room_.room_for(rows);
    std::transform(order, order + summary.kept, sorted, [&](std::uint32_t row) { return indices[row]; });
    return {sorted, summary.kept};
}

std::size_t Batcher::write_selected(const DrawJob& job, std::span<const std::uint32_t> indices, Instance* out) {
    const std::size_t parts = workers_.parts_for(indices.size());
    std::atomic<std::size_t> missing = 0;
    workers_.run(parts, [&](std::size_t part) {
        const std::size_t first = indices.size() * part / parts;
        missing +=
            pose_and_write(job, indices.subspan(first, indices.size() * (part + 1) / parts - first), out + first);
    });
    return missing;
}

} // namespace flipbook::detail
