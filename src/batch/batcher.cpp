#include "batch/batcher.hpp"

#include "batch/write.hpp"

#include <cstring>

namespace flipbook::detail {
namespace {

/// Below this, waking a thread costs more than it saves.
constexpr std::size_t worth_threads = 50'000;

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
    clock_.finished(StageClock::culling);
    job_.has_rotated = survey_.rotated;
    layout_.free = survey_.rotated || !job.on_pixels();
    layout_.colouring = survey_.flashed || job.clamps() ? Layout::tint_and_flash
                        : survey_.tinted                ? Layout::tint
                                                        : Layout::none;
    order_ =
        sorter_.sort(job.sprites, {kept, survey_.kept}, job.options.sort, survey_.lowest_layer < survey_.highest_layer);
    sorted_ = job.options.sort != Sort::layer || survey_.lowest_layer < survey_.highest_layer;
    clock_.finished(StageClock::sorting);
}

void Batcher::note_pages() {
    const Block& block = blocks_[0];
    for (std::size_t i = block.count; i-- > 0;) {
        if (block.states[i] == Block::dropped) {
            continue;
        }
        const int page = block.states[i] == Block::free ? block.pages[i] : block.cels[i]->tile->page;
        if (runs_.empty() || runs_.back().page != page) {
            runs_.push_back({runs_.empty() ? survey_.kept : runs_.back().first, 0, page});
        }
        --runs_.back().first;
        ++runs_.back().count;
    }
}

void Batcher::fill(Block& block, std::size_t begin, std::size_t end, const std::byte* room_end) const {
    const std::size_t count = std::min(end - begin, Block::capacity);
    const std::uint32_t* indices = order_ + (end - count);
    const Sprite* sprites = job_.sprites.data();
    block.count = count;
    block.destination = room_end - count * layout_.stride();
    for (std::size_t i = 0; i < count; ++i) {
        block.sprites[i] = sprites + indices[i];
    }
    // Sprites that lie close together are asked for during the pose; scattered ones here.
    const bool dense = !sorted_ && indices[count - 1] - indices[0] < 2 * count;
    block.lookahead = dense ? -static_cast<std::ptrdiff_t>(std::min<std::size_t>(indices[0], count)) : 0;
    for (std::size_t i = dense ? 0 : std::min(end - count, Block::capacity); i > 0; --i) {
        prefetch(sprites + *(indices - i));
    }
}

std::byte* Batcher::write_block(const Block& block, std::byte* end) const {
    return layout_.has_trimmings() ? write_shapes_and_trimmings(block, end) : kernels_->write_shapes(block, end);
}

std::byte* Batcher::write_in_parts(std::size_t count, std::byte* room_end) {
    const std::size_t stride = layout_.stride();
    std::byte* const room = room_end - count * stride;
    auto task = [&](std::size_t part) {
        const std::size_t begin = count * part / workers_.count();
        std::size_t end = count * (part + 1) / workers_.count();
        std::byte* start = room + end * stride;
        Block& block = blocks_[part];
        double pixels = 0;
        for (; end > begin; end -= block.count) {
            fill(block, begin, end, start);
            kernels_->pose(job_, block);
            kernels_->place(job_, block);
            start = write_block(block, start);
            pixels += sampled_area(block);
        }
        // Moving instances up would mean reading mapped memory, so the gap is filled with ones that draw nothing.
        std::fill(room + begin * stride, start, std::byte{0});
        parts_[part] = {static_cast<std::size_t>(start - room) / stride - begin, pixels};
    };
    workers_.run(task);
    for (const Part& part : parts_) {
        blanks_ += part.blanks;
        pixels_ += part.pixels;
    }
    clock_.finished(StageClock::writing);
    return room;
}

void Batcher::write(std::byte* room, std::optional<DrawCosts> costs, bool several_pages) {
    occluder_.begin(job_, costs ? survey_.kept : 0, costs.value_or(DrawCosts{}));
    runs_.clear();
    pixels_ = 0;
    blanks_ = 0;
    // Occlusion needs the front first, so the instances are written from the end of the room.
    std::byte* start = room + survey_.kept * layout_.stride();
    clock_.finished(StageClock::submitting);
    Block& block = blocks_[0];
    for (std::size_t end = survey_.kept; end > 0 && !occluder_.hides_the_rest(); end -= block.count) {
        if (workers_.count() > 1 && end >= worth_threads && !occluder_.active() && !several_pages) {
            start = write_in_parts(end, start);
            break;
        }
        fill(block, 0, end, start);
        kernels_->pose(job_, block);
        clock_.finished(StageClock::posing);
        kernels_->place(job_, block);
        clock_.finished(StageClock::placing);
        occluder_.occlude(job_, block);
        clock_.finished(StageClock::occluding);
        start = write_block(block, start);
        pixels_ += sampled_area(block);
        if (several_pages) {
            note_pages();
        }
        clock_.finished(StageClock::writing);
    }
    const std::size_t first = static_cast<std::size_t>(start - room) / layout_.stride();
    if (!several_pages && first < survey_.kept) {
        runs_.push_back({first, survey_.kept - first, 0});
    }
    std::reverse(runs_.begin(), runs_.end());
}

} // namespace flipbook::detail
