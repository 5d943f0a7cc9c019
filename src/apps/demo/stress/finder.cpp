#include "apps/demo/stress/finder.hpp"

#include <cmath>

namespace flipbook::app {
namespace {

constexpr double trial_ms = 500;
constexpr std::size_t least_frames = 3;
/// With the start and the end, the whole run stays under half a minute.
constexpr double search_ms = 25'000;

} // namespace

Finder::Finder(double fps) : fps_(fps), search_(1000 / fps, StressArguments::most_dogs) {}

void Finder::add_frame(const FrameTimes& times, double moving_ms, std::size_t drawn) {
    if (++frames_seen_ <= unsteady_frames || !searching_) {
        setup_ms_ += times.frame_ms;
        return;
    }
    if (drawn < static_cast<std::size_t>(count())) {
        end_trial({.frame_ms = HUGE_VAL}, "dogs too small to draw");
        return;
    }
    frames_.push_back(times);
    measured_ms_ += times.frame_ms;
    moving_ms_ += moving_ms;
    if (frames_.size() >= least_frames && measured_ms_ >= trial_ms) {
        const FrameTimes median = median_of(frames_);
        moving_ms_ /= static_cast<double>(frames_.size());
        // The CPU works on a frame while the GPU draws the one before, so it idles only if the GPU is slower.
        end_trial(median, median.cpu_ms + moving_ms_ > 0.8 * median.frame_ms ? "CPU" : "GPU");
    }
}

void Finder::rule_out() {
    end_trial({.frame_ms = HUGE_VAL}, "memory");
}

void Finder::end_trial(const FrameTimes& times, const char* limit) {
    const int tried = count();
    const bool fits = search_.record(times.frame_ms);
    progress_ = std::isfinite(times.frame_ms) ? fmt::format("{}: {:.1f} ms a frame{}", counted(tried, "dog"),
                                                            times.frame_ms, fits ? "" : ", too slow")
                                              : fmt::format("{}: {}", counted(tried, "dog"), limit);
    fmt::print(stderr, "flipbook: {}\n", progress_);
    if (fits) {
        best_times_ = times;
        best_moving_ms_ = moving_ms_;
    }
    limit_ = fits ? limit_ : limit;

    // Another trial, and then the answer once more.
    const double growth = static_cast<double>(search_.count()) / tried;
    const double needed_ms = 2 * setup_ms_ * std::max(growth, 1.0) + std::max(trial_ms, 2 * least_frames * 1000 / fps_);
    searching_ = !search_.is_settled() && milliseconds_since(started_) + needed_ms < search_ms;
    if (!searching_ && search_.best() == 0) {
        fail(ErrorCode::over_limit, "no crowd holds ", fps_, " frames a second here (", progress_, ")");
    }
    frames_.clear();
    frames_seen_ = 0;
    setup_ms_ = measured_ms_ = moving_ms_ = 0;
}

const char* Finder::limit() const {
    return search_.best() == StressArguments::most_dogs ? "the most that the test makes" : limit_;
}

void Finder::add_to(Report& report) const {
    report.emplace_back("fps", fps_);
    report.emplace_back("limit", is_done() ? limit() : "interrupted");
    add_to_report(best_times_, report);
}

std::string Finder::summary(const RawGl& gl, const char* path, const StressArguments& arguments, Size window) const {
    std::string features = arguments.resident ? "resident" : "sent each frame";
    for (const auto& [used, name] : {std::pair{arguments.still, "still"},
                                     {arguments.mixed, "mixed"},
                                     {arguments.sort, "sorted"},
                                     {arguments.depth, "depth buffer"},
                                     {arguments.plain, "plain"},
                                     {arguments.filter.value_or(Filter::nearest) != Filter::nearest, "filtered"}}) {
        features += used ? std::string(", ") + name : "";
    }
    return fmt::format("flipbook {}: {} at {} fps\n"
                       "card:  {} (OpenGL {})\n"
                       "path:  {}\n"
                       "limit: {}\n"
                       "frame: {:.1f} ms; moving the dogs {:.1f}, drawing them {:.1f}, GPU {}\n"
                       "crowd: {}, at {}x{}\n",
                       FLIPBOOK_VERSION, counted(search_.best(), "dog"), fps_, printable(gl.renderer()),
                       printable(gl.version()), path, limit(), best_times_.frame_ms, best_moving_ms_,
                       best_times_.cpu_ms,
                       best_times_.gpu_ms ? fmt::format("{:.1f}", *best_times_.gpu_ms) : "not timed", features,
                       window.width, window.height);
}

} // namespace flipbook::app
