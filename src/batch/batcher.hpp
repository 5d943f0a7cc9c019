#pragma once

#include "batch/kernels.hpp"

#include <array>

namespace flipbook::detail {

/// Takes sprites to instances and their order, on one thread or several, with no GL.
class Batcher {
public:
    Batcher(Workers& workers, Sorter& sorter, bool plain);

    /// Starts a draw. The job must outlive it.
    void begin(const DrawJob& job);
    /// Writes the instances of the sprites in [begin, end), and returns how many there are. If that is more
    /// than `room` holds, some are missing, and the draw must begin again.
    std::size_t append(std::size_t begin, std::size_t end, std::span<Instance> room, bool bypasses_cache);
    /// Of all that was appended.
    [[nodiscard]] const Tally& tally() const { return tally_; }
    /// As `Sorter::sort`, for the instances that were appended.
    const std::uint32_t* sort(std::uint32_t* out = nullptr) { return sorter_.sort(tally_.kept, tally_.ranges, out); }

private:
    /// Few enough to stay in a core's own cache until their place is known.
    static constexpr std::size_t chunk_size = 2048;
    struct Chunk {
        std::array<Instance, chunk_size> instances;
        std::array<DepthKey, chunk_size + kernel_overrun> depth_keys;
        std::array<std::int16_t, chunk_size + kernel_overrun> layers;
    };

    void append_in_chunks(std::size_t begin, std::size_t end, std::span<Instance> room, std::size_t parts);

    Workers& workers_;
    Sorter& sorter_;
    decltype(&write_instances) pass_;
    Scratch<Chunk> chunks_;
    const DrawJob* job_ = nullptr;
    Tally tally_;
};

} // namespace flipbook::detail
