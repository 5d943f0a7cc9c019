#pragma once

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

namespace flipbook::bench {

/// In milliseconds.
template <class Work> double time_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// What "with threads" means.
inline int usable_cores() {
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
}

} // namespace flipbook::bench
