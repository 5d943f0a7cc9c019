#include "batch/batcher.hpp"

#include "batch/write.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

/// Below this, waking a thread costs more than it saves.
constexpr std::size_t worth_threads = 100'000;

void prefetch([[maybe_unused]] const Sprite* sprite) {
#if defined(__GNUC__)
    __builtin_prefetch(sprite);
    __builtin_prefetch(&sprite->visible);
#endif
}

} // namespace

void Batcher::cull(std::uint32_t* kept) {
    const std::size_t count = job_.sprites.size();
    if (workers_.count() == 1 || count < worth_threads) {
        survey_ = kernels_->cull(job_, 0, count, kept);
        return;
    }
    const auto start = [&](std::size_t part) { return count * part / workers_.count(); };
    auto task = [&](std::size_t part) {
        surveys_[part] = kernels_->cull(job_, start(part), start(part + 1), kept + start(part));
    };
    workers_.run(task);
    survey_ = {};
    for (std::size_t part = 0; part < surveys_.size(); ++part) {
        std::memmove(kept + survey_.kept, kept + start(part), surveys_[part].kept * sizeof *kept);
        survey_.merge(surveys_[part]);
    }
}

void Batcher::plan(const Job& job) {
    job_ = job;
    clock_.start();
    std::uint32_t* kept = kept_.room_for(job.sprites.size());
    cull(kept);
    clock_.finished(StageClock::cull);
    job_.has_rotated = survey_.rotated;
    layout_.free = survey_.rotated || !job.on_pixels();
    layout_.colouring = survey_.flashed || job.clamps() ? Layout::tint_and_flash
                        : survey_.tinted                ? Layout::tint
                                                        : Layout::none;
    order_ =
        sorter_.sort(job.sprites, {kept, survey_.kept}, job.options.sort, survey_.lowest_layer < survey_.highest_layer);
    clock_.finished(StageClock::sort);
}

void Batcher::note_pages() {
    for (std::size_t i = block_.count; i-- > 0;) {
        if (block_.states[i] == Block::dropped) {
            continue;
        }
        const int page = block_.states[i] == Block::free ? block_.pages[i] : block_.cels[i]->tile->page;
        if (runs_.empty() || runs_.back().page != page) {
            runs_.push_back({runs_.empty() ? survey_.kept : runs_.back().first, 0, page});
        }
        --runs_.back().first;
        ++runs_.back().count;
    }
}

void Batcher::write(std::byte* room, std::optional<DrawCosts> costs, bool several_pages) {
    occluder_.begin(job_, costs ? survey_.kept : 0, costs.value_or(DrawCosts{}));
    runs_.clear();
    pixels_ = 0;
    // Occlusion needs the front first, so the instances are written from the end of the room.
    std::byte* start = room + survey_.kept * layout_.stride();
    clock_.finished(StageClock::submit);
    for (std::size_t end = survey_.kept; end > 0; end -= block_.count) {
        const std::size_t count = std::min(end, Block::capacity);
        const std::uint32_t* indices = order_ + (end - count);
        const Sprite* sprites = job_.sprites.data();
        block_.count = count;
        for (std::size_t i = 0; i < count; ++i) {
            block_.sprites[i] = sprites + indices[i];
        }
        // Sorted sprites lie all over memory, so ask for the next block's now.
        for (std::size_t i = std::min(end - count, Block::capacity); i > 0; --i) {
            prefetch(sprites + *(indices - i));
        }
        kernels_->pose(job_, block_);
        clock_.finished(StageClock::pose);
        kernels_->place(job_, block_);
        clock_.finished(StageClock::place);
        occluder_.occlude(job_, block_);
        clock_.finished(StageClock::occlude);
        start =
            layout_.has_trimmings() ? write_shapes_and_trimmings(block_, start) : kernels_->write_shapes(block_, start);
        pixels_ += sampled_area(block_);
        if (several_pages) {
            note_pages();
        }
        clock_.finished(StageClock::write);
    }
    const std::size_t first = static_cast<std::size_t>(start - room) / layout_.stride();
    if (!several_pages && first < survey_.kept) {
        runs_.push_back({first, survey_.kept - first, 0});
    }
    std::reverse(runs_.begin(), runs_.end());
}

} // namespace flipbook::detail
