#pragma once

#include <random>

namespace flipbook::app::town {

/// The same numbers on every platform, which the standard's distributions do not promise.
class Chance {
public:
    explicit Chance(unsigned seed) : engine_(seed) {}

    int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(4096)) / 4096; }

private:
    std::mt19937 engine_;
};

} // namespace flipbook::app::town
