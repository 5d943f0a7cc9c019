#pragma once

#include "base/memory.hpp"
#include "motion/fixed_point.hpp"

#include <flipbook/emitter.hpp>

#include <span>

namespace flipbook::detail {

/// One of an emitter's bursts, or its rate, which is a burst of one that repeats. Each time that it fires is a
/// generation. It has a slot for each particle of as many generations as can be alive, the oldest first.
struct ParticleSource {
    /// In microseconds, from the emitter's start to generation 0.
    std::int64_t delay = 0;
    /// The slot after its last, among all the emitter's.
    std::uint32_t end_slot = 0;
    std::uint32_t generation_size = 0;
    /// 0 if it fires once, and so is the `period`.
    FixedRate generations_a_micro{};
    /// The last one before the emitter stops. It wraps.
    std::uint32_t last_generation = 0;
    /// In seconds.
    float period = 0;
    std::uint32_t seed = 0;
    std::array<std::uint32_t, 2> unused{};
};

/// Values that are picked from at random.
struct FloatSpan {
    float first = 0;
    float length = 0;

    [[nodiscard]] float at(float share) const { return first + length * share; }
};

/// An emitter but for its sprite, its motion and its trail, as the CPU and shaders/lib/particles.glsl both read it.
struct EmitterRecord {
    /// The lowest bits of `flags` are the `EmitterShape::Kind`, and the next the `ParticleClip`.
    static constexpr int clip_shift = 2;
    static constexpr std::uint32_t prewarms = 16, is_radial = 32, faces_travel = 64, carries = 128, sorts_as_one = 256;
    /// From here on, four bits for each list say how many values it has.
    static constexpr int counts_shift = 16;
    enum List { tints, colors, opacities, sizes, list_count };
    /// Colours or floats. The last is repeated to the end.
    using Values = std::array<std::uint32_t, Emitter::most_values>;

    std::int64_t start = 0;
    /// In microseconds from the start.
    std::int64_t stop = INT64_MAX;
    /// In seconds.
    FloatSpan lifetime{};
    FloatSpan speed{};
    FloatSpan direction{};
    FloatSpan size{};
    FloatSpan angle{};
    FloatSpan spin{};
    Vec2 gravity{};
    float drag = 0;
    std::uint32_t flags = 0;
    Vec2 shape_size{};
    /// Only a crowd sets these two.
    std::uint32_t first_waypoint_texel = 0;
    std::uint32_t waypoint_count = 0;
    std::array<Values, list_count> lists{};
    /// Only those that have particles are sent.
    std::array<ParticleSource, 1 + Emitter::most_bursts> sources{};

    [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    [[nodiscard]] std::uint32_t count_in(List list) const { return flags >> (counts_shift + 4 * list) & 15; }
};

/// What follows from an emitter's fields.
class EmitterPlan {
public:
    /// Throws if the emitter is past a limit, or has a number that cannot be right.
    explicit EmitterPlan(const Emitter& emitter);

    [[nodiscard]] std::span<const ParticleSource> sources() const { return {record.sources.data(), source_count_}; }
    /// How many particles may be alive at once.
    [[nodiscard]] std::uint32_t slot_count() const { return source_count_ > 0 ? sources().back().end_slot : 0; }
    /// Of the record, as far as it is in use.
    [[nodiscard]] std::size_t texel_count() const {
        return texels_for(offsetof(EmitterRecord, sources) + source_count_ * sizeof(ParticleSource));
    }
    /// From the start until it is done; nothing if it never is.
    [[nodiscard]] std::optional<Time> length() const { return length_; }
    [[nodiscard]] bool is_running(Time now) const {
        const Time age(micros_between(Time(record.start), now));
        return age >= Time(0) && (!length_ || age < *length_);
    }

    EmitterRecord record;
    /// At a scale of 1, no particle gets farther from where the emitter was, or is larger.
    float range = 0;
    float growth = 0;
    /// Whether a particle may be turned when the emitter is not.
    bool turns = false;

private:
    void add_source(const Burst& burst, FixedRate rate, double period, std::uint32_t seed);

    std::size_t source_count_ = 0;
    Time longest_life_{};
    std::optional<Time> length_ = Time(0);
};

/// Mixes the bits, so that neighbouring numbers give unrelated ones. These are the factors of MurmurHash3's last step.
constexpr std::uint32_t scrambled(std::uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

static_assert(sizeof(ParticleSource) == 3 * texel_bytes && offsetof(EmitterRecord, lists) == 6 * texel_bytes &&
              sizeof(Waypoint) == 2 * texel_bytes);

} // namespace flipbook::detail
