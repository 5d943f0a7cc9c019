#pragma once

#include "apps/shell/commands.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/output/outputs.hpp"
#include "apps/shell/stage/scene.hpp"

namespace flipbook::app {

/// All that a run leaves behind: a recording, a screenshot and figures.
class Capture {
public:
    /// Throws at once if an output would replace one of `inputs`, or a file of the user's.
    Capture(const RunArguments& run, const std::vector<Path>& inputs);

    [[nodiscard]] bool wants_frame(Time now) const {
        return !run_.record.empty() && now >= tick_time(next_tick_, run_.record_fps);
    }
    void add_frame(const Image& image, Time now);
    void add_times(const FrameTimes& times) { times_.push_back(times); }
    /// Writes the files, and then prints the report if that was asked for.
    void finish(const Image& last_frame, Report report);

private:
    const RunArguments& run_;
    Outputs outputs_;
    std::unique_ptr<AnimationWriter> writer_;
    Size recorded_size_{};
    std::int64_t next_tick_ = 0;
    std::vector<FrameTimes> times_;
};

} // namespace flipbook::app
