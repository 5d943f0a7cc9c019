#pragma once

#include "app/stage/frame_times.hpp"
#include "app/stage/input.hpp"

#include <flipbook/flipbook.hpp>

#include <variant>

namespace flipbook::app {

/// One frame of a scene.
struct Moment {
    /// Since the scene began.
    Time now{};
    /// Since the frame before.
    float seconds = 0;
    Size size{};
    Keys keys{};
};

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

class Scene {
public:
    virtual ~Scene() = default;
    virtual void handle(const Input& /*input*/, const Moment& /*moment*/) {}
    virtual void update(const Moment& moment) = 0;
    virtual DrawStats draw(const Moment& moment) = 0;
    /// Follows each draw.
    virtual void timed(const FrameTimes& /*times*/) {}
    /// Ends the run.
    [[nodiscard]] virtual bool is_done() const { return false; }
    /// Fills the panel at the top left.
    virtual void panel(const Moment& moment) = 0;
    /// A scene that runs until it is done gives its own times.
    [[nodiscard]] virtual Report report(const Moment& moment) const = 0;
    /// No output may overwrite its files.
    [[nodiscard]] virtual const Sheet& sheet() const = 0;
};

} // namespace flipbook::app
