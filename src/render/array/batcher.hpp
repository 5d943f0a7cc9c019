#pragma once

#include "render/array/kernels.hpp"

namespace flipbook::detail {

/// Takes an array's sprites to instances and their order, on one thread or several, with no GL. It can do so in one
/// pass, which reads each sprite once, or in steps, between which sprites may be dropped.
class Batcher {
public:
    Batcher(Workers& workers, Sorter& sorter, bool plain);

    /// Culls, poses and writes, in the order of the array. `out` has room for every sprite.
    /// A job with a z, extras or nodes always notes its sources.
    PassSummary write_in_one_pass(const DrawJob& job, Instance* out, bool notes_sources);
    /// After that, the index of each instance's sprite; empty if they were not noted.
    [[nodiscard]] std::span<const std::uint32_t> sources() const { return sources_; }
    /// As `Sorter::sort`, for those instances.
    const std::uint32_t* sort(const PassSummary& summary, std::uint32_t* out = nullptr) {
        return sorter_.sort(summary.kept, summary.ranges, out);
    }

    /// Culls and sorts, and poses nothing. Returns the indices of the sprites in the order of drawing.
    std::span<std::uint32_t> select(const DrawJob& job, PassSummary& summary);
    /// Poses and writes the sprites at those indices. Returns how many lack their clip.
    std::size_t write_selected(const DrawJob& job, std::span<const std::uint32_t> indices, Instance* out);

    /// Of the sprites that either way kept, in the order of the array.
    [[nodiscard]] const std::int16_t* layers() const { return sorter_.keys().layers; }

private:
    /// Few enough to stay in a core's own cache until their place is known.
    static constexpr std::size_t chunk_size = 2048;
    struct Chunk {
        std::array<Instance, chunk_size> instances;
        std::array<DepthKey, chunk_size + kernel_overrun> depth_keys;
        std::array<std::int16_t, chunk_size + kernel_overrun> layers;
        std::array<std::uint32_t, chunk_size> sources;
    };

    PassSummary write_on_threads(const DrawJob& job, const InstanceColumns& out);

    Workers& workers_;
    Sorter& sorter_;
    decltype(&write_instances) pass_;
    /// One for each thread.
    std::vector<PassSummary> summaries_;
    Scratch<Chunk> chunks_;
    Scratch<std::uint32_t> index_room_;
    Scratch<std::uint32_t> order_room_;
    std::span<const std::uint32_t> sources_;
};

} // namespace flipbook::detail
