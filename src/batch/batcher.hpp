#pragma once

#include "batch/extras.hpp"

#include <array>

namespace flipbook::detail {

/// Takes sprites to instances and their order, on one thread or several, with no GL.
class Batcher {
public:
    Batcher(Workers& workers, Sorter& sorter, bool plain);

    /// Starts a draw. The job must outlive it. A job with a z or extras always notes its sources.
    void begin(const DrawJob& job, bool notes_sources = false);
    /// Writes the instances of the sprites in [begin, end), and returns how many there are. If that is more
    /// than `room` holds, some are missing, and the draw must begin again.
    std::size_t append(std::size_t begin, std::size_t end, std::span<Instance> room, bool bypasses_cache);
    /// Call it once every instance is written.
    void finish() { take_in_extras(*job_, sources_, sorter_.keys(), tally_); }
    /// Of all that was appended.
    [[nodiscard]] const Tally& tally() const { return tally_; }
    /// The index of each instance's sprite; empty if they were not noted.
    [[nodiscard]] std::span<const std::uint32_t> sources() const {
        return {sources_, sources_ != nullptr ? tally_.kept : 0};
    }
    /// For each instance.
    [[nodiscard]] std::span<const std::int16_t> layers() const { return {sorter_.keys().layers, tally_.kept}; }
    /// As `Sorter::sort`, for the instances that were appended.
    const std::uint32_t* sort(std::uint32_t* out = nullptr) { return sorter_.sort(tally_.kept, tally_.ranges, out); }

private:
    /// Few enough to stay in a core's own cache until their place is known.
    static constexpr std::size_t chunk_size = 2048;
    struct Chunk {
        std::array<Instance, chunk_size> instances;
        std::array<DepthKey, chunk_size + kernel_overrun> depth_keys;
        std::array<std::int16_t, chunk_size + kernel_overrun> layers;
        std::array<std::uint32_t, chunk_size> sources;
    };

    [[nodiscard]] std::uint32_t* sources_from_row(std::size_t row) const {
        return sources_ != nullptr ? sources_ + row : nullptr;
    }
    void append_in_chunks(std::size_t begin, std::size_t end, std::span<Instance> room, std::size_t parts);

    Workers& workers_;
    Sorter& sorter_;
    decltype(&write_instances) pass_;
    Scratch<Chunk> chunks_;
    Scratch<std::uint32_t> source_room_;
    std::uint32_t* sources_ = nullptr;
    const DrawJob* job_ = nullptr;
    Tally tally_;
};

} // namespace flipbook::detail
