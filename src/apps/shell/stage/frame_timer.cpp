#include "apps/shell/stage/frame_timer.hpp"

#include <utility>

namespace flipbook::app {
namespace {

constexpr unsigned gl_time_elapsed = 0x88BF;
constexpr unsigned gl_query_result = 0x8866;
constexpr unsigned gl_sync_gpu_commands_complete = 0x9117;
constexpr unsigned gl_timeout_expired = 0x911B;

} // namespace

FrameTimer::FrameTimer(const Loader& loader, bool frames_overlap)
    : flush_(loader, "glFlush"), fence_sync_(loader, "glFenceSync"), client_wait_sync_(loader, "glClientWaitSync"),
      delete_sync_(loader, "glDeleteSync"), begin_query_(loader, "glBeginQuery"), end_query_(loader, "glEndQuery"),
      get_result_(loader, "glGetQueryObjectui64v"), delete_queries_(loader, "glDeleteQueries"),
      frames_overlap_(frames_overlap) {
    if (!RawGl(loader).is_es()) {
        GlFunction<void(int, unsigned*)>(loader, "glGenQueries")(2, queries_.data());
    }
}

FrameTimer::~FrameTimer() {
    delete_queries_(2, queries_.data());
    delete_sync_(last_fence_);
}

void FrameTimer::begin() {
    start_ = frames_overlap_ ? start_ : Clock::now();
    if (queries_[0] != 0) {
        begin_query_(gl_time_elapsed, queries_[0]);
    }
}

std::optional<double> FrameTimer::result_of(unsigned query) const {
    std::uint64_t nanoseconds = 0;
    if (query != 0) {
        get_result_(query, gl_query_result, &nanoseconds);
    }
    return nanoseconds > 0 ? std::optional(static_cast<double>(nanoseconds) / 1e6) : std::nullopt;
}

FrameTimes FrameTimer::end(double cpu_ms) {
    constexpr std::uint64_t one_second = 1'000'000'000;
    if (queries_[0] != 0) {
        end_query_(gl_time_elapsed);
    }
    void* fence = fence_sync_(gl_sync_gpu_commands_complete, 0);
    flush_();
    if (frames_overlap_) {
        std::swap(fence, last_fence_);
        std::swap(queries_[0], queries_[1]);
    }
    FrameTimes times{.cpu_ms = cpu_ms};
    if (fence != nullptr) {
        while (client_wait_sync_(fence, 0, one_second) == gl_timeout_expired) {
        }
        delete_sync_(fence);
        times.gpu_ms = result_of(queries_[0]);
    }
    times.frame_ms = milliseconds_since(std::exchange(start_, Clock::now()));
    return times;
}

} // namespace flipbook::app
