#pragma once

#include "motion/emitter_record.hpp"

namespace flipbook::detail {

/// A particle at one time.
struct Particle {
    /// With the playback of its emitter's.
    Sprite sprite{};
    /// In microseconds.
    std::uint32_t age = 0;
    /// For a clip that is not `played`: the share of its cycle that it shows, or that it started from.
    float clip_share = 0;
};

/// An emitter's particles at one time. This defines them, and shaders/lib/particles.glsl must agree with it.
class Particles {
public:
    /// Both must outlive it.
    Particles(const Emitter& emitter, const EmitterPlan& plan, Time now);

    /// Calls `visit(slot, particle)` for each that is alive, in the order of their slots.
    template <class Visit> void for_each(Visit visit) const {
        std::uint32_t slot = 0;
        for (const ParticleSource& source : plan_.is_running(now_) ? plan_.sources() : plan_.sources().first(0)) {
            for (std::uint32_t back = (source.end_slot - slot) / source.generation_size; back-- > 0;) {
                const std::optional<Generation> generation = generation_of(source, back);
                Particle particle;
                for (std::uint32_t member = 0; generation && member < source.generation_size; ++member) {
                    if (find(*generation, member, particle)) {
                        visit(slot + member, particle);
                    }
                }
                slot += source.generation_size;
            }
        }
    }

    /// The emitter's sprite, after its motion.
    [[nodiscard]] const Sprite& emitter_now() const { return emitter_now_; }

private:
    /// What the particles that were born together share.
    struct Generation {
        std::uint32_t seed = 0;
        /// In seconds.
        float age = 0;
        /// Where the emitter counts as being for them.
        Vec2 position{};
        Vec2 scale{};
        float rotation = 0;
        /// The cosine and the sine of that.
        Vec2 heading{1, 0};
        /// As `TravelFactors`.
        float of_velocity = 0;
        float of_acceleration = 0;
    };

    /// The one that is so many before the newest; nothing if it was never born.
    [[nodiscard]] std::optional<Generation> generation_of(const ParticleSource& source, std::uint32_t back) const;
    /// Returns false if it has died.
    bool find(const Generation& generation, std::uint32_t member, Particle& particle) const;

    const Emitter& emitter_;
    const EmitterPlan& plan_;
    Time now_;
    Sprite emitter_now_;
    bool is_placed_by_motion_;
};

} // namespace flipbook::detail
