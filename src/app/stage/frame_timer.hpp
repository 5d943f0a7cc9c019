#pragma once

#include "app/stage/raw_gl.hpp"

#include <chrono>
#include <optional>

namespace flipbook::app {

struct FrameTimes {
    /// From the clear until the pixels were there.
    double frame_ms = 0;
    /// Inside the scene's draw.
    double cpu_ms = 0;
    /// Nothing where timer queries are missing or answer zero, as they do on macOS.
    std::optional<double> gpu_ms{};
};

/// Times a frame, and waits for it to be drawn.
class FrameTimer {
public:
    explicit FrameTimer(const Loader& loader);
    FrameTimer(const FrameTimer&) = delete;
    FrameTimer& operator=(const FrameTimer&) = delete;
    ~FrameTimer();

    template <class Clear, class Draw> FrameTimes time(Clear clear, Draw draw) const {
        using Clock = std::chrono::steady_clock;
        using Milliseconds = std::chrono::duration<double, std::milli>;
        const auto start = Clock::now();
        begin_query();
        clear();
        const auto cleared = Clock::now();
        draw();
        const Milliseconds drawing = Clock::now() - cleared;
        const std::optional<double> gpu_ms = finish_query();
        return {Milliseconds(Clock::now() - start).count(), drawing.count(), gpu_ms};
    }

private:
    void begin_query() const;
    [[nodiscard]] std::optional<double> finish_query() const;

    GlFunction<void()> finish_;
    GlFunction<void(unsigned, unsigned)> begin_query_;
    GlFunction<void(unsigned)> end_query_;
    GlFunction<void(unsigned, unsigned, std::uint64_t*)> get_result_;
    GlFunction<void(int, const unsigned*)> delete_queries_;
    /// 0 where there are no timer queries.
    unsigned query_ = 0;
};

} // namespace flipbook::app
