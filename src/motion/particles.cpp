#include "motion/particles.hpp"

#include "motion/displacement.hpp"
#include "motion/motion_traits.hpp"
#include "motion/trail.hpp"

#include <numbers>

namespace flipbook::detail {
namespace {

// Round rates and lifetimes put births, deaths and changes of frame at round times, where the rounding of floats would
// make them flicker. These move each a little to one side.
constexpr float early_death = 1 - 2e-6F;
constexpr float micros_rounded_up = 1'000'001, micros_rounded_down = 999'999;

/// Two numbers from 0 to below 1.
Vec2 random_pair(std::uint32_t key, std::uint32_t draw) {
    const std::uint32_t bits = scrambled(key + draw * 0x9E3779B9U);
    return Vec2{bits & 0xFFFF, bits >> 16} * 0x1p-16F;
}

Vec2 heading_of(float angle) {
    return angle == 0 ? Vec2{1, 0} : Vec2{std::cos(angle), std::sin(angle)};
}

template <class Value> Value value_over_life(const EmitterRecord& record, EmitterRecord::List list, float share) {
    const float place = share * static_cast<float>(record.count_in(list) - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), Emitter::most_values - 2);
    const auto from = std::bit_cast<Value>(record.lists[list][before]);
    const auto to = std::bit_cast<Value>(record.lists[list][before + 1]);
    if constexpr (std::is_same_v<Value, Color>) {
        return from == to ? from : color_between(from, to, place - static_cast<float>(before));
    } else {
        return from + (to - from) * (place - static_cast<float>(before));
    }
}

/// Where it is born. In a ring, `outward` is set to the angle of that point.
Vec2 point_in_shape(const EmitterShape& shape, Vec2 chance, float& outward) {
    const Vec2 size = shape.size;
    if (shape.kind == EmitterShape::Kind::ring) {
        outward = chance.y * 2 * std::numbers::pi_v<float>;
        return heading_of(outward) * std::sqrt(size.x * size.x * (1 - chance.x) + size.y * size.y * chance.x);
    }
    return {size.x * (chance.x - 0.5F),
            size.y * ((shape.kind == EmitterShape::Kind::line ? chance.x : chance.y) - 0.5F)};
}

} // namespace

Particles::Particles(const Emitter& emitter, const EmitterPlan& plan, Time now)
    : emitter_(emitter), plan_(plan), now_(now),
      is_placed_by_motion_(MotionTraits(emitter.motion, emitter.sprite.position).places) {
    Displacement displacement(emitter.motion, emitter.sprite.position, now);
    // The motion's lifetime only stops the emitter.
    displacement.is_alive = true;
    emitter_now_ = displacement.applied_to(emitter.sprite);
}

std::optional<Particles::Generation> Particles::generation_of(const ParticleSource& source, std::uint32_t back) const {
    const EmitterRecord& record = plan_.record;
    const std::int64_t running = micros_between(Time(record.start), now_);
    const std::int64_t since = running - source.delay;
    const FixedTurns fired = turns_after(since, source.generations_a_micro);
    const std::uint32_t number = fired.whole - back;
    const float seconds = static_cast<float>(since) * 1e-6F;
    const float longest_life = std::max(record.lifetime.at(0), record.lifetime.at(1));
    // The count of generations wraps, but not while the first can be alive.
    const bool has_begun = (source.period > 0 && record.has(EmitterRecord::prewarms)) ||
                           (since >= 0 && (back <= fired.whole || seconds > 2 * (longest_life + source.period)));
    if (!has_begun || (running >= record.stop && static_cast<std::int32_t>(source.last_generation - number) < 0)) {
        return std::nullopt;
    }
    const float age = source.period > 0
                          ? (static_cast<float>(back) + static_cast<float>(fired.fraction) * 0x1p-32F) * source.period
                          : seconds;
    if (age >= longest_life) {
        return std::nullopt;
    }
    Sprite then = emitter_now_;
    if (!record.has(EmitterRecord::carries) && (is_placed_by_motion_ || !emitter_.trail.waypoints.empty())) {
        const Time birth(
            micros_between(Time(static_cast<std::int64_t>(std::max(age * micros_rounded_down - 2, 0.0F))), now_));
        then = on_trail(emitter_, birth);
        Displacement(emitter_.motion, emitter_.sprite.position, birth).place(then);
    }
    const TravelFactors factors(record.drag, age);
    return Generation{scrambled(number + source.seed),
                      age,
                      then.position,
                      then.scale,
                      then.rotation,
                      heading_of(then.rotation),
                      static_cast<float>(factors.of_velocity),
                      static_cast<float>(factors.of_acceleration)};
}

bool Particles::find(const Generation& generation, std::uint32_t member, Particle& particle) const {
    const EmitterRecord& record = plan_.record;
    const std::uint32_t key = scrambled(generation.seed ^ member);
    const Vec2 life_and_speed = random_pair(key, 1);
    const float life = record.lifetime.at(life_and_speed.x);
    if (generation.age >= life * early_death) {
        return false;
    }
    const Vec2 direction_and_size = random_pair(key, 2);
    const Vec2 angle_and_spin = random_pair(key, 3);
    const Vec2 tint_and_frame = random_pair(key, 5);
    const Vec2 scale = generation.scale;
    const auto in_world = [&](Vec2 own) {
        const Vec2 heading = generation.heading;
        return heading * (own.x * scale.x) + Vec2{-heading.y, heading.x} * (own.y * scale.y);
    };
    float outward = 0;
    const Vec2 origin = point_in_shape(emitter_.shape, random_pair(key, 4), outward);
    const float direction = record.direction.at(direction_and_size.x) + (emitter_.radial ? outward : 0);
    const Vec2 launch = in_world(heading_of(direction));
    const float speed = record.speed.at(life_and_speed.y);
    const Vec2 gravity = record.gravity * std::max(std::abs(scale.x), std::abs(scale.y));

    Sprite& sprite = particle.sprite = emitter_now_;
    sprite.position = generation.position + (in_world(origin) + launch * (speed * generation.of_velocity) +
                                             gravity * generation.of_acceleration);
    const float share = generation.age / life;
    sprite.scale =
        scale * (record.size.at(direction_and_size.y) * value_over_life<float>(record, EmitterRecord::sizes, share));
    const float turn = record.angle.at(angle_and_spin.x) + record.spin.at(angle_and_spin.y) * generation.age;
    sprite.rotation = generation.rotation + (scale.x * scale.y < 0 ? -turn : turn);
    if (emitter_.faces_travel) {
        constexpr float least_speed = 1e-3F;
        const Vec2 velocity =
            launch * (speed * std::exp(-record.drag * generation.age)) + gravity * generation.of_velocity;
        const Vec2 way = std::abs(velocity.x) + std::abs(velocity.y) > least_speed ? velocity : launch;
        sprite.rotation = std::atan2(way.y, way.x) + turn;
        sprite.scale.x = std::abs(sprite.scale.x);
    }
    const auto choice =
        static_cast<std::size_t>(tint_and_frame.x * static_cast<float>(record.count_in(EmitterRecord::tints)));
    sprite.tint = tinted(tinted(sprite.tint, std::bit_cast<Color>(record.lists[EmitterRecord::tints][choice]), 1),
                         value_over_life<Color>(record, EmitterRecord::colors, share),
                         value_over_life<float>(record, EmitterRecord::opacities, share));
    particle.age = static_cast<std::uint32_t>(generation.age * micros_rounded_up + 1);
    particle.clip_share =
        emitter_.clip == ParticleClip::stretched ? share * (2 - early_death) : tint_and_frame.y + 0x1p-17F;
    return true;
}

} // namespace flipbook::detail
