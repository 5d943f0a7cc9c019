#pragma once

#include "base/memory.hpp"
#include "motion/displacement.hpp"

#include <span>

namespace flipbook::detail {

/// A motion as a crowd keeps it, and as shaders/lib/motion.glsl reads it. A header is followed by one texel for each
/// part that it has, in the order of the flags, and then by its tweens. So a bullet takes three texels.
struct MotionHeader {
    /// A texel that starts with where its `EmitterRecord` is.
    static constexpr std::uint32_t emits = 1;
    /// These two share a texel, with the lifetime and then the `Displacement::arm`.
    static constexpr std::uint32_t is_mortal = 2, has_center = 4;
    /// The velocity and the acceleration.
    static constexpr std::uint32_t travels = 8;
    /// The steady velocity in fixed point, for an age that a float cannot hold.
    static constexpr std::uint32_t travels_long = 16;
    /// The spin in fixed point, and then as it was given.
    static constexpr std::uint32_t spins = 32;
    static constexpr int tween_count_shift = 8;
    /// From this age on, in microseconds, the shader takes the steady velocity.
    static constexpr std::uint32_t long_age = 1U << 26;

    std::int64_t start = 0;
    std::uint32_t flags = 0;
    float drag = 0;
};

constexpr std::size_t most_motion_texels = 6 + 6 * texels_for(sizeof(TweenRecord));
using MotionTexels = std::array<RawTexel, most_motion_texels>;

/// Packs a sound motion for a sprite that starts at `position`, and returns the texels that it took.
std::span<const RawTexel> pack_motion(const Motion& motion, Vec2 position, std::optional<std::uint32_t> emitter_texel,
                                      MotionTexels& room);

/// Reads a packed motion, whose texels lie side by side.
class MotionRecord {
public:
    explicit MotionRecord(const RawTexel* first) : first_(first), header_(std::bit_cast<MotionHeader>(*first)) {}

    [[nodiscard]] std::uint32_t texel_count() const;
    [[nodiscard]] Time start() const { return Time(header_.start); }
    [[nodiscard]] std::optional<Time> lifetime() const;
    [[nodiscard]] Displacement displacement_at(Time now) const;
    /// For a sprite that is now at `position`.
    [[nodiscard]] Motion unpacked(Vec2 position) const;

private:
    /// Where the part with that flag is, or would be.
    [[nodiscard]] std::uint32_t place_of(std::uint32_t flag) const;
    template <class Part> [[nodiscard]] Part part(std::uint32_t flag) const;
    template <class Visit> void for_each_tween_record(Visit visit) const;

    const RawTexel* first_;
    MotionHeader header_;
};

} // namespace flipbook::detail
