#include "sheet/timeline.hpp"

#include <algorithm>
#include <numeric>

namespace flipbook::detail {
namespace {

// Keeps seconds × units and nanoseconds × units within 64 bits.
constexpr std::int64_t finest_units = 500'000'000;

std::int64_t common_denominator(const std::vector<FrameTime>& durations) {
    std::int64_t common = 1;
    for (const FrameTime& duration : durations) {
        common = std::lcm(common, duration.denominator());
        if (common > finest_units) {
            return finest_units;
        }
    }
    return common;
}

} // namespace

Timeline timeline_of(const Clip& clip) {
    Timeline timeline{common_denominator(clip.durations), {0}, 0, clip.direction, clip.repeat};
    for (const FrameTime& duration : clip.durations) {
        const std::int64_t seconds = duration.numerator() / duration.denominator();
        const std::int64_t rest = duration.numerator() % duration.denominator();
        timeline.starts.push_back(timeline.starts.back() + seconds * timeline.units_per_second +
                                  rest * timeline.units_per_second / duration.denominator());
    }
    if (std::equal(clip.durations.begin() + 1, clip.durations.end(), clip.durations.begin())) {
        timeline.even_length = timeline.starts[1];
    }
    return timeline;
}

} // namespace flipbook::detail
