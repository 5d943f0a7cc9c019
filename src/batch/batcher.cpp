#include "batch/batcher.hpp"

#include <atomic>

namespace flipbook::detail {

Batcher::Batcher(Workers& workers, Sorter& sorter, bool plain)
    : workers_(workers), sorter_(sorter), pass_(plain ? write_instances_plainly : write_instances) {}

void Batcher::begin(const DrawJob& job, bool notes_sources) {
    job_ = &job;
    tally_ = {};
    sorter_.reserve(job.sprites.size() + kernel_overrun);
    notes_sources = notes_sources || !job.options.z.empty() || !job.options.extras.empty();
    sources_ = notes_sources ? source_room_.room_for(job.sprites.size()) : nullptr;
}

std::size_t Batcher::append(std::size_t begin, std::size_t end, std::span<Instance> room, bool bypasses_cache) {
    const std::size_t before = tally_.kept;
    const std::size_t parts = workers_.parts_for(end - begin);
    // One thread writes straight into the room, for as long as the sprites that it takes are sure to fit.
    while (parts == 1 && begin < end && room.size() >= std::min(end - begin, chunk_size)) {
        const std::size_t count = std::min(end - begin, room.size());
        const Tally done =
            pass_(*job_, begin, begin + count,
                  {room.data(), sorter_.keys().from_row(tally_.kept), bypasses_cache, sources_from_row(tally_.kept)});
        tally_.add(done);
        room = room.subspan(done.kept);
        begin += count;
    }
    if (begin < end) {
        append_in_chunks(begin, end, room, parts);
    }
    return tally_.kept - before;
}

// A thread learns where its chunk goes once the chunk before has been counted, so the output has no gaps.
void Batcher::append_in_chunks(std::size_t begin, std::size_t end, std::span<Instance> room, std::size_t parts) {
    Chunk* const chunks = chunks_.room_for(workers_.count());
    const std::size_t before = tally_.kept;
    std::atomic<std::size_t> next_to_take = begin;
    std::atomic<std::size_t> next_to_count = begin;
    workers_.run(parts, [&](std::size_t part) {
        Chunk& chunk = chunks[part];
        const KeyColumns keys{chunk.depth_keys.data(), chunk.layers.data()};
        for (std::size_t first = 0; (first = next_to_take.fetch_add(chunk_size)) < end;) {
            const Tally done =
                pass_(*job_, first, std::min(first + chunk_size, end),
                      {chunk.instances.data(), keys, false, sources_ != nullptr ? chunk.sources.data() : nullptr});
            while (next_to_count.load(std::memory_order_acquire) != first) {
                std::this_thread::yield();
            }
            const std::size_t place = tally_.kept;
            tally_.add(done);
            next_to_count.store(first + chunk_size, std::memory_order_release);
            if (place - before + done.kept <= room.size()) {
                copy_past_cache({chunk.instances.data(), done.kept}, room.data() + (place - before));
                keys.move_rows(done.kept, sorter_.keys().from_row(place), job_->options.sort);
                std::copy_n(chunk.sources.begin(), sources_ != nullptr ? done.kept : 0, sources_from_row(place));
            }
        }
    });
}

} // namespace flipbook::detail
