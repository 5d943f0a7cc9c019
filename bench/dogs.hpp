#pragma once

#include <flipbook/flipbook.hpp>

#include <random>

namespace flipbook::bench {

constexpr std::size_t million = 1'000'000;

/// What a crowd uses, beyond looping clips and mirroring.
enum class Feature { looping, held, one_shot, uneven, tinted, rotated, smooth, turned, sorted, everything };

constexpr std::array<std::string_view, 10> feature_names{
    "Looping", "Held",          "One-shot",      "Unevenly timed", "Tinted",
    "Rotated", "Smooth filter", "Turned camera", "Sorted by y",    "All of these at once"};

/// A seeded crowd, all in view on a 1280×720 screen.
class Dogs {
public:
    Dogs(const Sheet& sheet, std::size_t count, float scale, Feature feature = Feature::looping);

    /// Uploads the sheet, and points the dogs at it.
    void join(Renderer& renderer);
    /// Moves every dog by up to a pixel.
    void shuffle();

    std::vector<Sprite> sprites;
    DrawOptions options;
    Camera camera;

private:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() >> 8) / (1 << 24); }

    /// Each clip, and then each again with uneven timing.
    Sheet sheet_;
    std::mt19937 random_{1};
};

} // namespace flipbook::bench
