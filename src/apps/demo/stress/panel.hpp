#pragma once

#include "apps/shell/commands.hpp"
#include "apps/shell/stage/frame_times.hpp"

namespace flipbook::app {

/// Null where the program has no say, as in a browser.
using SetVsync = void (*)(bool on);

/// The stress test's figures and switches.
class StressPanel {
public:
    StressPanel(bool vsync, SetVsync set_vsync) : vsync_(vsync), set_vsync_(set_vsync) {}

    void add_frame(const FrameTimes& times);
    void show_figures(const DrawStats& stats, const char* path) const;
    void show_switches(StressArguments& arguments, bool has_depth_buffer);

private:
    static constexpr std::size_t frames_plotted = 120;

    /// Of the last half second.
    [[nodiscard]] FrameTimes recent() const;
    template <class Member> void plot(const char* name, Member member, std::optional<double> recent_ms) const;

    bool vsync_;
    SetVsync set_vsync_;
    std::vector<FrameTimes> frames_;
};

} // namespace flipbook::app
