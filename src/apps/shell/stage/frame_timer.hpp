#pragma once

#include "apps/shell/stage/frame_times.hpp"
#include "apps/shell/stage/raw_gl.hpp"

#include <array>
#include <chrono>

namespace flipbook::app {

using Clock = std::chrono::steady_clock;

inline double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

class FrameTimer {
public:
    /// If frames overlap, it waits for the frame before, and gives that one's GPU time. If not, it waits for each.
    FrameTimer(const Loader& loader, bool frames_overlap);
    FrameTimer(const FrameTimer&) = delete;
    FrameTimer& operator=(const FrameTimer&) = delete;
    ~FrameTimer();

    template <class Clear, class Draw> FrameTimes time(Clear clear, Draw draw) {
        begin();
        clear();
        const auto cleared = Clock::now();
        draw();
        return end(milliseconds_since(cleared));
    }

private:
    void begin();
    FrameTimes end(double cpu_ms);
    [[nodiscard]] std::optional<double> result_of(unsigned query) const;

    GlFunction<void()> flush_;
    GlFunction<void*(unsigned, unsigned)> fence_sync_;
    GlFunction<unsigned(void*, unsigned, std::uint64_t)> client_wait_sync_;
    GlFunction<void(void*)> delete_sync_;
    GlFunction<void(unsigned, unsigned)> begin_query_;
    GlFunction<void(unsigned)> end_query_;
    GlFunction<void(unsigned, unsigned, std::uint64_t*)> get_result_;
    GlFunction<void(int, const unsigned*)> delete_queries_;
    bool frames_overlap_;
    /// This frame's, and the last one's. They are 0 where there are no timer queries.
    std::array<unsigned, 2> queries_{};
    void* last_fence_ = nullptr;
    Clock::time_point start_ = Clock::now();
};

} // namespace flipbook::app
