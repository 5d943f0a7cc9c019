#include "gl/stream_ring.hpp"

#include "base/message.hpp"

#include <utility>

namespace flipbook::detail {
namespace {

constexpr std::size_t shared_capacity = std::size_t{512} << 10;
constexpr std::size_t largest_shared_draw = shared_capacity / 2;
/// Rather than have more than this, or three draws' worth, waiting for the GPU, we wait too.
constexpr std::size_t most_bytes_in_flight = std::size_t{64} << 20;
/// A ring cannot tell where frames begin. A buffer is idle once both of these have passed without it.
constexpr std::uint64_t idle_draws = 64;
constexpr std::chrono::seconds idle_time{2};

} // namespace

void StreamRing::retire(Segment& segment) const {
    // Where the driver copies, it also sees to the order.
    if (maps() && segment.used > 0) {
        segment.fence.set();
    }
    segment.used = 0;
}

StreamRing::Segment& StreamRing::free_segment(std::size_t bytes, BindingGuard& bindings) {
    const bool small = bytes <= largest_shared_draw;
    // The spare eighth lets a crowd grow for a while.
    std::size_t capacity = small ? shared_capacity : bytes + bytes / 8;
    if (way_ == Streaming::texture) {
        capacity = std::min(capacity, limits_.texture_words() * word_bytes);
    }
    const auto suits = [&](const Segment& segment) {
        return &segment != shared_ && segment.capacity >= (small ? capacity : bytes) &&
               segment.capacity <= (small ? capacity : 3 * capacity);
    };
    Segment* best = nullptr;
    Segment* oldest_busy = nullptr;
    std::size_t bytes_in_flight = 0;
    for (const auto& segment : segments_) {
        if (!suits(*segment) || (best != nullptr && best->capacity <= segment->capacity)) {
            continue;
        }
        if (segment->fence.has_passed()) {
            best = segment.get();
        } else {
            bytes_in_flight += segment->capacity;
            if (oldest_busy == nullptr || segment->last_draw < oldest_busy->last_draw) {
                oldest_busy = segment.get();
            }
        }
    }
    constexpr GLuint64 one_second = 1'000'000'000;
    while (best == nullptr && bytes_in_flight >= std::max(most_bytes_in_flight, 3 * bytes)) {
        best = oldest_busy->fence.has_passed(one_second) ? oldest_busy : nullptr;
    }
    if (best != nullptr) {
        return *best;
    }
    // A growing crowd would leave a trail of buffers that are a little too small.
    std::erase_if(segments_, [&](const auto& segment) {
        return segment->capacity != shared_capacity && segment->capacity < bytes && segment->capacity > bytes / 2;
    });
    return *segments_.emplace_back(
        std::make_unique<Segment>(gl_, StreamBuffer::make(gl_, limits_, way_, capacity, bindings), capacity));
}

void StreamRing::reserve(std::size_t bytes, BindingGuard& bindings) {
    const bool small = bytes <= largest_shared_draw;
    if (++draws_ % idle_draws == 1 || !small) {
        drop_idle(Clock::now());
    }
    if (small && shared_ != nullptr && shared_->used + bytes > shared_->capacity) {
        retire(*std::exchange(shared_, nullptr));
    }
    current_ = small && shared_ != nullptr ? shared_ : &free_segment(bytes, bindings);
    shared_ = small ? current_ : shared_;
    current_->last_draw = draws_;
    current_->last_time = now_;
    written_end_ = 0;
    written_bytes_ = 0;
}

std::byte* StreamRing::open(ByteRange range, BindingGuard& bindings) {
    opened_at_ = range.offset;
    std::byte* memory = buffer().open({offset() + range.offset, range.size}, bindings);
    if (memory == nullptr) {
        shared_ = shared_ == current_ ? nullptr : shared_;
        std::erase_if(segments_, [&](const auto& segment) { return segment.get() == current_; });
        current_ = nullptr;
        if (gl_.is_lost()) {
            fail(ErrorCode::no_context, "the OpenGL context is lost");
        }
        fail(ErrorCode::over_limit, "the driver has no memory for ", range.size, " bytes of sprites");
    }
    return memory;
}

void StreamRing::close(std::initializer_list<ByteRange> written, BindingGuard& bindings) {
    buffer().close(written, bindings);
    for (const ByteRange range : written) {
        written_end_ = std::max(written_end_, opened_at_ + range.offset + range.size);
        written_bytes_ += range.size;
    }
}

std::size_t StreamRing::finish() {
    // Whole cache lines, so that no draw writes into one that the GPU may be reading.
    current_->used += (written_end_ + 63) / 64 * 64;
    if (current_ != shared_) {
        retire(*current_);
    }
    current_ = nullptr;
    return written_bytes_;
}

void StreamRing::drop_idle(Clock::time_point now) {
    now_ = now;
    std::erase_if(segments_, [&](const auto& segment) {
        return segment.get() != shared_ && draws_ - segment->last_draw >= idle_draws &&
               now - segment->last_time >= idle_time;
    });
}

void StreamRing::restart(Streaming way) {
    way_ = way;
    current_ = shared_ = nullptr;
    segments_.clear();
}

std::size_t StreamRing::most_pullable_bytes() const {
    const std::size_t words = way_ == Streaming::texture ? limits_.texture_words() : limits_.buffer_texture_words;
    return words * word_bytes >= shared_capacity ? words * word_bytes : 0;
}

std::size_t StreamRing::capacity() const {
    std::size_t sum = 0;
    for (const auto& segment : segments_) {
        sum += segment->capacity;
    }
    return sum;
}

} // namespace flipbook::detail
