#pragma once

#include "batch/occlude.hpp"
#include "gl/device.hpp"

#include <optional>

namespace flipbook::detail {

/// Knows what drawing costs on this device, so that occlusion can tell whether it pays.
/// A GPU is timed now and then, with timestamps that are never waited for.
class CostMeter {
public:
    CostMeter(const Device& gl, bool software);

    [[nodiscard]] DrawCosts& costs() { return costs_; }
    void before_draw(double pixels);
    void after_draw();

private:
    const Device& gl_;
    DrawCosts costs_;
    std::optional<std::pair<Object, Object>> stamps_;
    double timed_pixels_ = 0;
    bool timing_ = false;
};

} // namespace flipbook::detail
