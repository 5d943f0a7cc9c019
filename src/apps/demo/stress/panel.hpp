#pragma once

#include "apps/shell/commands.hpp"
#include "apps/shell/stage/frame_times.hpp"

namespace flipbook::app {

/// Null where the program has no say, as in a browser.
using SetVsync = void (*)(bool on);

/// A number of dogs as people write it, such as "50,000". One that is too many gives the most.
std::optional<int> count_in(std::string_view text);

/// The stress test's figures and switches.
class StressPanel {
public:
    StressPanel(bool vsync, SetVsync set_vsync) : vsync_(vsync), set_vsync_(set_vsync) {}

    void add_frame(const FrameTimes& times);
    /// Call it once a frame.
    void show_rate();
    void show_figures(const DrawStats& stats, const char* path) const;
    /// Returns whether the user has asked to see all the dogs.
    bool show_switches(StressArguments& arguments, bool has_depth_buffer, bool takes_text);

private:
    static constexpr std::size_t frames_plotted = 120;

    /// Of the last half second.
    [[nodiscard]] FrameTimes recent() const;
    template <class Member> void plot(const char* name, Member member, std::optional<double> recent_ms) const;

    double interval_ms_ = 0;
    bool vsync_;
    SetVsync set_vsync_;
    std::vector<FrameTimes> frames_;
};

} // namespace flipbook::app
