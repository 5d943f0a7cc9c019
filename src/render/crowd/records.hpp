#pragma once

#include <array>
#include <cstdint>
#include <flipbook/sprite.hpp>

namespace flipbook::detail {

// What the GPU keeps of a crowd. shaders/lib/residents.glsl and pose.glsl read these structs.

/// A number of 64 bits, with the low half first.
using SplitUint64 = std::array<std::uint32_t, 2>;

/// Most of a sprite. Its position and z have columns of their own, so that they can be sent alone.
struct alignas(16) ResidentSprite {
    /// These two are the playback's own.
    std::uint64_t origin;
    std::int32_t speed_thousandths;
    /// The `TrackEntry` for the rest of the playback, and the sheet.
    std::uint32_t track;
    Vec2 scale;
    float rotation;
    Color tint;
};

/// Its flash, its layer and its flags. At a free index it is all zeros.
struct ResidentStyle {
    static constexpr std::uint16_t visible = 1, paused = 2;
    /// It is visible, and its scale and rotation are finite.
    static constexpr std::uint16_t drawable = 16;
    /// Two bits of the flags are the `Blend`.
    static constexpr int blend_shift = 2;
    /// Those of a playback's flags that go with its clock, and not its track. They are kept in the high byte.
    static constexpr std::uint8_t playback_flags =
        PlaybackState::paused | PlaybackState::rewound | PlaybackState::backwards;

    Color flash{0, 0, 0, 0};
    std::int16_t layer = 0;
    std::uint16_t flags = 0;

    [[nodiscard]] Blend blend() const { return static_cast<Blend>(flags >> blend_shift & 3); }
};

/// A clip as a playback runs it, in fixed point.
struct TrackEntry {
    static constexpr std::uint32_t uneven = 1U << 31;

    /// In units of 2^-96.
    std::array<std::uint32_t, 3> cycles_a_nanosecond{};
    std::uint32_t first_step = 0;
    /// A track that ends clamps its time between these, which lie inside its first and its last frame.
    /// The first is 0 if it loops.
    std::uint32_t earliest_nanos = 0;
    SplitUint64 latest_nanos{};
    /// Those of one cycle, with `uneven` or not.
    std::uint32_t step_count = 1;
};

/// One frame of a track's cycle.
struct StepEntry {
    /// In units of 2^-64 of the cycle.
    SplitUint64 start{};
    /// The `FrameEntry` that shows from then on, and the one before it.
    std::uint32_t frame = 0;
    std::uint32_t frame_before = 0;
};

static_assert(sizeof(ResidentSprite) == 32 && sizeof(ResidentStyle) == 8 && sizeof(TrackEntry) == 32 &&
              sizeof(StepEntry) == 16);

} // namespace flipbook::detail
