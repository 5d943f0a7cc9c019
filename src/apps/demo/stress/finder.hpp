#pragma once

#include "apps/demo/stress/count_search.hpp"
#include "apps/shell/commands.hpp"
#include "apps/shell/stage/frame_timer.hpp"
#include "apps/shell/stage/scene.hpp"

namespace flipbook::app {

/// `stress --find`: times one count after another, and says what held the rate.
class Finder {
public:
    explicit Finder(double fps);

    /// The count to show. Once the search is over, it is the answer.
    [[nodiscard]] int count() const { return searching_ ? search_.count() : search_.best(); }
    /// Takes a frame of `count()` dogs. `moving_ms` is what the herd itself took. Throws if no count holds the rate.
    void add_frame(const FrameTimes& times, double moving_ms, std::size_t drawn);
    /// For a count that there is no memory for.
    void rule_out();
    [[nodiscard]] bool is_searching() const { return searching_; }
    /// Whether the answer has been found, and drawn again.
    [[nodiscard]] bool is_done() const { return !searching_ && frames_seen_ > unsteady_frames; }

    /// A line about the last trial.
    [[nodiscard]] const std::string& progress() const { return progress_; }
    void add_to(Report& report) const;
    /// For a bug report.
    [[nodiscard]] std::string summary(const RawGl& gl, const char* path, const StressArguments& arguments,
                                      Size window) const;

private:
    /// These build the herd and send it.
    static constexpr int unsteady_frames = 2;

    /// `limit` is what would be to blame if the frames are too slow.
    void end_trial(const FrameTimes& times, const char* limit);
    [[nodiscard]] const char* limit() const;

    double fps_;
    CountSearch search_;
    bool searching_ = true;
    Clock::time_point started_ = Clock::now();
    int frames_seen_ = 0;
    double setup_ms_ = 0;
    double measured_ms_ = 0;
    double moving_ms_ = 0;
    std::vector<FrameTimes> frames_;
    FrameTimes best_times_;
    double best_moving_ms_ = 0;
    /// What made the smallest count fail that did.
    const char* limit_ = "the time for the search: more may fit";
    std::string progress_ = "starting";
};

} // namespace flipbook::app
