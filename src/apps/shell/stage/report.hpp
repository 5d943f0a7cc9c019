#pragma once

#include "apps/shell/stage/frame_times.hpp"

#include <flipbook/geometry.hpp>

#include <string>
#include <variant>

namespace flipbook::app {

/// What --json prints. `monostate` is null.
using Report = std::vector<std::pair<std::string, std::variant<double, std::string, std::monostate>>>;

inline double figure(detail::Number auto value) {
    return static_cast<double>(value);
}

inline void add_to_report(const FrameTimes& times, Report& report) {
    report.emplace_back("frame_ms", times.frame_ms);
    report.emplace_back("cpu_ms", times.cpu_ms);
    report.emplace_back("gpu_ms", std::monostate{});
    if (times.gpu_ms) {
        report.back().second = *times.gpu_ms;
    }
}

/// One line.
std::string to_json(const Report& report);

} // namespace flipbook::app
