#include "app/stage/frame_timer.hpp"

namespace flipbook::app {
namespace {

constexpr unsigned gl_time_elapsed = 0x88BF;
constexpr unsigned gl_query_result = 0x8866;

} // namespace

FrameTimer::FrameTimer(const Loader& loader)
    : finish_(loader, "glFinish"), begin_query_(loader, "glBeginQuery"), end_query_(loader, "glEndQuery"),
      get_result_(loader, "glGetQueryObjectui64v"), delete_queries_(loader, "glDeleteQueries") {
    if (!RawGl(loader).is_es()) {
        GlFunction<void(int, unsigned*)>(loader, "glGenQueries")(1, &query_);
    }
}

FrameTimer::~FrameTimer() {
    delete_queries_(1, &query_);
}

void FrameTimer::begin_query() const {
    if (query_ != 0) {
        begin_query_(gl_time_elapsed, query_);
    }
}

std::optional<double> FrameTimer::finish_query() const {
    std::uint64_t nanoseconds = 0;
    if (query_ != 0) {
        end_query_(gl_time_elapsed);
        get_result_(query_, gl_query_result, &nanoseconds);
    }
    finish_();
    return nanoseconds > 0 ? std::optional(static_cast<double>(nanoseconds) / 1e6) : std::nullopt;
}

} // namespace flipbook::app
