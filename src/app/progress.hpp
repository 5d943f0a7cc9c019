#pragma once

#include <fmt/format.h>

#include <chrono>

namespace flipbook::app {

/// Prints a line a second, so a short job prints nothing.
class Progress {
public:
    void report(const char* doing, std::size_t done, std::size_t total) {
        const auto now = std::chrono::steady_clock::now();
        if (now - last_ >= std::chrono::seconds(1)) {
            last_ = now;
            fmt::print(stderr, "flipbook: {}: {} of {}\n", doing, done, total);
        }
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace flipbook::app
