#pragma once

#include <array>
#include <chrono>

namespace flipbook::detail {

/// Adds up the time of each stage, for the benchmark. It reads no clock unless enabled.
class StageClock {
public:
    enum Stage { culling, sorting, posing, placing, occluding, writing, submitting, stage_count };

    bool enabled = false;
    std::array<double, stage_count> milliseconds{};

    void start() {
        if (enabled) {
            last_ = std::chrono::steady_clock::now();
        }
    }
    void finished(Stage stage) {
        if (enabled) {
            const auto before = last_;
            start();
            milliseconds[stage] += std::chrono::duration<double, std::milli>(last_ - before).count();
        }
    }

private:
    std::chrono::steady_clock::time_point last_{};
};

} // namespace flipbook::detail
