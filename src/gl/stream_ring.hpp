#pragma once

#include "gl/fence.hpp"
#include "gl/stream_buffer.hpp"

#include <chrono>
#include <vector>

namespace flipbook::detail {

/// Hands each draw room that the GPU is not reading, from buffers that are sized by recent use.
///
/// Small draws follow one another through a small buffer. A large draw takes a buffer of about its size. A full
/// buffer gets a fence and is used again once that has passed, so there are as many as the GPU is behind.
class StreamRing {
public:
    using Clock = std::chrono::steady_clock;

    StreamRing(const Device& gl, const DeviceLimits& limits, Streaming way) : gl_(gl), limits_(limits), way_(way) {}
    StreamRing(const StreamRing&) = delete;
    StreamRing& operator=(const StreamRing&) = delete;

    /// Finds room for the next draw. The offsets below count from its start.
    void reserve(std::size_t bytes, BindingGuard& bindings);
    /// As `StreamBuffer`'s, but it throws if the driver has no memory.
    [[nodiscard]] std::byte* open(ByteRange range, BindingGuard& bindings);
    void close(std::initializer_list<ByteRange> written, BindingGuard& bindings);
    /// Call it after the draw that reads the room. Returns how many bytes were written.
    std::size_t finish();

    /// The buffer of the room, and where in it that starts.
    [[nodiscard]] StreamBuffer& buffer() const { return *current_->buffer; }
    [[nodiscard]] std::size_t offset() const { return current_->used; }
    /// Whether `open` gives the driver's own memory. Otherwise it is best used for a piece at a time.
    [[nodiscard]] bool maps() const { return way_ == Streaming::persistent || way_ == Streaming::mapped_range; }
    /// The most that can be reserved and still be read as a texture.
    [[nodiscard]] std::size_t most_pullable_bytes() const;
    [[nodiscard]] std::size_t capacity() const;
    [[nodiscard]] Streaming way() const { return way_; }

    /// Frees the buffers that no draw has needed lately.
    void drop_idle(Clock::time_point now);
    /// For a new context.
    void restart(Streaming way);

private:
    struct Segment {
        Segment(const Device& device, std::unique_ptr<StreamBuffer> made, std::size_t size)
            : buffer(std::move(made)), capacity(size), fence(device) {}

        std::unique_ptr<StreamBuffer> buffer;
        std::size_t capacity;
        Fence fence;
        std::size_t used = 0;
        std::uint64_t last_draw = 0;
        Clock::time_point last_time{};
    };

    Segment& free_segment(std::size_t bytes, BindingGuard& bindings);
    void retire(Segment& segment) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    Streaming way_;
    std::vector<std::unique_ptr<Segment>> segments_;
    Segment* current_ = nullptr;
    /// The one that small draws are filling.
    Segment* shared_ = nullptr;
    std::size_t opened_at_ = 0;
    std::size_t written_end_ = 0;
    std::size_t written_bytes_ = 0;
    std::uint64_t draws_ = 0;
    Clock::time_point now_{};
};

} // namespace flipbook::detail
