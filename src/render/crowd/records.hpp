#pragma once

#include <array>
#include <cstdint>
#include <flipbook/sprite.hpp>

namespace flipbook::detail {

// What the GPU keeps of a crowd. The shaders read these structs.

/// A number of 64 bits, with the low half first.
using SplitUint64 = std::array<std::uint32_t, 2>;

/// Most of a sprite. Its position, scale and rotation have arrays of their own, so that each can be sent alone.
struct alignas(32) ResidentSprite {
    static constexpr std::uint16_t visible = 1, paused = 2;
    /// Two bits of the flags are the `Blend`.
    static constexpr int blend_shift = 2;
    /// It can be seen, its numbers are finite, and its sheet has its clip.
    static constexpr std::uint16_t drawable = 16;
    /// The index holds a sprite.
    static constexpr std::uint16_t occupied = 32;
    /// The `MotionColumn` leads to its motion. One that `emits` has one too, and is drawn only as its particles.
    static constexpr std::uint16_t moves = 64, emits = 128;
    /// Those of a playback's flags that go with its clock, and not its track. They are kept in the high byte.
    static constexpr std::uint8_t playback_flags =
        PlaybackState::paused | PlaybackState::rewound | PlaybackState::backwards;

    /// These two are the playback's own.
    std::uint64_t origin = 0;
    std::int32_t speed_thousandths = 0;
    /// The `TrackEntry` for the rest of the playback, and the sheet.
    std::uint32_t track = 0;
    Color tint{};
    Color flash{};
    std::int16_t layer = 0;
    std::uint16_t flags = 0;
    /// That of its id, or 0 if it has none. No shader reads it.
    std::uint32_t serial = 0;

    [[nodiscard]] Blend blend() const { return static_cast<Blend>(flags >> blend_shift & 3); }
    [[nodiscard]] bool has(std::uint16_t flag) const { return (flags & flag) != 0; }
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

/// A stretch of a draw list that has changed. It ends where the next one starts.
struct SplicePiece {
    static constexpr std::uint32_t arrives = 1U << 31;

    std::uint32_t start = 0;
    /// Where it started in the old list; or `arrives` and the index of the one sprite that it holds.
    std::uint32_t source = 0;
};

/// Particles that are drawn between two entries of a draw list. The quads after them go on with the list, up to the
/// next insertion.
struct Insertion {
    static constexpr std::uint32_t is_single = 1U << 31;

    std::uint32_t first_quad = 0;
    /// How many of the list's entries come before.
    std::uint32_t place = 0;
    /// The emitter's.
    std::uint32_t index = 0;
    /// How many slots it has, which are all drawn; or `is_single` and the one that is.
    std::uint32_t slots = 0;

    [[nodiscard]] std::uint32_t quad_count() const { return slots >= is_single ? 1 : slots; }
};

/// What the compute shaders sort.
struct KeyedSprite {
    /// In place of an index.
    static constexpr std::uint32_t none = ~0U;
    /// How much of the key one round of the sort uses.
    static constexpr int digit_bits = 8;

    std::uint32_t key = 0;
    std::uint32_t index = none;
};

/// Where shaders/compute/ finds its buffers.
constexpr unsigned source_binding = 0, target_binding = 1, tally_binding = 2, command_binding = 3;

static_assert(sizeof(ResidentSprite) == 32 && sizeof(TrackEntry) == 32 && sizeof(StepEntry) == 16);

} // namespace flipbook::detail
