#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace flipbook::app {

struct FrameTimes {
    /// From the clear until the pixels were there; or if frames overlap, from one frame to the next.
    double frame_ms = 0;
    /// Inside the scene's draw.
    double cpu_ms = 0;
    /// Nothing where timer queries are missing or answer zero, as they do on macOS.
    std::optional<double> gpu_ms{};
};

/// Of each time by itself.
inline FrameTimes median_of(std::span<const FrameTimes> frames) {
    const auto median = [&](auto member) -> std::optional<double> {
        std::vector<double> values;
        for (const FrameTimes& frame : frames) {
            if (const std::optional<double> value = frame.*member) {
                values.push_back(*value);
            }
        }
        std::sort(values.begin(), values.end());
        return values.empty() ? std::nullopt
                              : std::optional((values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2);
    };
    return {median(&FrameTimes::frame_ms).value_or(0), median(&FrameTimes::cpu_ms).value_or(0),
            median(&FrameTimes::gpu_ms)};
}

} // namespace flipbook::app
