#pragma once

#include "../timing.hpp"

#include <flipbook/flipbook.hpp>

#include <functional>
#include <random>

namespace flipbook::bench {

/// What a load plays in: a renderer, art, a camera, and the account of one frame.
class Game {
public:
    /// Only the time inside flipbook counts.
    struct Frame {
        double ms = 0;
        std::size_t bytes = 0;
        std::size_t drawn = 0;
        /// Sprites that were changed, or reborn.
        std::size_t changes = 0;
    };

    static constexpr Size screen{1280, 720};
    /// A world has one sprite to each square of this side.
    static constexpr float room_a_sprite = 32;

    Game(const Loader& loader, Compute compute);

    /// Noise, in four clips.
    Sheet make_art(int cell, int columns);
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random() >> 8) / (1 << 24); }
    /// Lays out a square world for so many, and aims the camera at the middle `share` of it.
    void lay_out(std::size_t count, double share);
    [[nodiscard]] Camera camera_for(double share) const;
    Playback any_clip() { return sheet.play(random() % 4, now); }
    Sprite any_unit() { return {id, any_clip(), {between(0, side), between(0, side)}}; }

    template <class Work> void timed(Work work) { frame.ms += time_of(work); }
    template <class Draw> void timed_draw(Draw draw) {
        timed([&] {
            const DrawStats stats = draw();
            frame.bytes += stats.upload_bytes;
            frame.drawn += stats.drawn;
        });
    }

    Renderer renderer;
    std::mt19937 random{7};
    Sheet sheet = make_art(32, 8);
    SheetId id = renderer.upload(sheet);
    float side = 0;
    Camera camera{screen};
    Time now{};
    Frame frame;
};

/// Plays the frame of that number.
using Load = std::function<void(int)>;
/// Sets a load up in a game, which outlives it.
using LoadMaker = std::function<Load(Game&)>;

} // namespace flipbook::bench
