#include "motion/emitter_record.hpp"

#include "base/message.hpp"
#include "motion/displacement.hpp"
#include "motion/motion_traits.hpp"

namespace flipbook::detail {
namespace {

void require_numbers(const char* field, std::span<const float> numbers, float least = -largest_number) {
    for (const float number : numbers) {
        if (!(number >= least && number <= largest_number)) {
            fail(ErrorCode::invalid_argument, "an emitter's ", field, " must be from ", least, " to ", largest_number,
                 ", not ", number);
        }
    }
}

void require_length(const char* field, Time length, Time longest) {
    if (length < Time(0) || length > longest) {
        const auto seconds = [](Time time) { return static_cast<double>(time.count()) * seconds_a_micro; };
        fail(length > longest ? ErrorCode::over_limit : ErrorCode::invalid_argument, "an emitter's ", field,
             " must be from 0 to ", seconds(longest), " seconds, not ", seconds(length));
    }
}

void require_few(const char* field, std::size_t count, std::size_t most) {
    if (count > most) {
        fail(ErrorCode::over_limit, "an emitter's ", field, " may have ", most, " entries, not ", count);
    }
}

void require_sound_timing(const Emitter& emitter) {
    if (!(emitter.rate >= 0 && emitter.rate <= Emitter::highest_rate)) {
        fail(emitter.rate > 0 ? ErrorCode::over_limit : ErrorCode::invalid_argument,
             "an emitter's rate must be from 0 to ", static_cast<int>(Emitter::highest_rate),
             " particles a second, not ", emitter.rate);
    }
    require_length("lifetime", emitter.lifetime.low, Emitter::longest_life);
    require_length("lifetime", emitter.lifetime.high, Emitter::longest_life);
    require_length("duration", emitter.duration.value_or(Time(0)), Motion::longest);
    require_few("bursts", emitter.bursts.size(), Emitter::most_bursts);
    for (const Burst& burst : emitter.bursts) {
        require_numbers("count in a burst", std::array{static_cast<float>(burst.count)}, 0);
        require_length("delay of a burst", burst.delay, Motion::longest);
        require_length("time between bursts", burst.every, Motion::longest);
    }
}

FloatSpan span_of(const char* field, Between<float> values) {
    require_numbers(field, std::array{values.low, values.high});
    return {values.low, values.high - values.low};
}

float largest_in(FloatSpan span) {
    return std::max(std::abs(span.at(0)), std::abs(span.at(1)));
}

template <class Value>
void set_list(EmitterRecord& record, EmitterRecord::List list, const char* field, const std::vector<Value>& values) {
    require_few(field, values.size(), Emitter::most_values);
    if constexpr (std::is_same_v<Value, float>) {
        require_numbers(field, values);
    }
    for (std::size_t i = 0; i < Emitter::most_values; ++i) {
        record.lists[list][i] =
            std::bit_cast<std::uint32_t>(values.empty() ? neutral<Value>(1) : values[std::min(i, values.size() - 1)]);
    }
    record.flags |= static_cast<std::uint32_t>(std::max<std::size_t>(values.size(), 1))
                    << (EmitterRecord::counts_shift + 4 * list);
}

std::int64_t stop_of(const Emitter& emitter) {
    std::int64_t stop = emitter.duration.value_or(Time::max()).count();
    if (const Motion& motion = emitter.motion; motion.lifetime) {
        const Time delay(micros_between(emitter.start, motion.start));
        const Time end = std::clamp(delay, -2 * Motion::longest, 2 * Motion::longest) + *motion.lifetime;
        stop = std::clamp<std::int64_t>(end.count(), 0, stop);
    }
    return stop;
}

EmitterRecord record_without_sources(const Emitter& emitter) {
    require_sound(emitter.motion);
    require_sound_timing(emitter);
    require_numbers("gravity", std::array{emitter.gravity.x, emitter.gravity.y});
    require_numbers("drag", std::array{emitter.drag}, 0);
    require_numbers("shape", std::array{emitter.shape.size.x, emitter.shape.size.y});
    if (emitter.shape.kind > EmitterShape::Kind::ring || emitter.clip > ParticleClip::random_frame) {
        fail(ErrorCode::invalid_argument, "an emitter's shape and clip must each be of a kind that exists");
    }
    EmitterRecord record{emitter.start.count(),
                         stop_of(emitter),
                         span_of("lifetime", {to_seconds(emitter.lifetime.low), to_seconds(emitter.lifetime.high)}),
                         span_of("speed", emitter.speed),
                         span_of("direction", emitter.direction),
                         span_of("size", emitter.size),
                         span_of("angle", emitter.angle),
                         span_of("spin", emitter.spin),
                         emitter.gravity,
                         emitter.drag,
                         static_cast<std::uint32_t>(emitter.shape.kind) |
                             static_cast<std::uint32_t>(emitter.clip) << EmitterRecord::clip_shift |
                             (emitter.prewarm ? EmitterRecord::prewarms : 0) |
                             (emitter.radial ? EmitterRecord::is_radial : 0) |
                             (emitter.faces_travel ? EmitterRecord::faces_travel : 0) |
                             (emitter.carries_particles ? EmitterRecord::carries : 0) |
                             (emitter.sorts_as_one ? EmitterRecord::sorts_as_one : 0),
                         emitter.shape.size};
    set_list(record, EmitterRecord::tints, "tints", emitter.tints);
    set_list(record, EmitterRecord::colors, "color_over_life", emitter.color_over_life);
    set_list(record, EmitterRecord::opacities, "opacity_over_life", emitter.opacity_over_life);
    set_list(record, EmitterRecord::sizes, "size_over_life", emitter.size_over_life);
    return record;
}

// Both rates are rounded up, so that a particle is there at the very time of its birth.

FixedRate rate_of_stream(float a_second) {
    const double a_micro = a_second * seconds_a_micro * (1 + 0x1p-50);
    const auto whole = static_cast<std::uint32_t>(a_micro);
    const auto fraction = static_cast<std::uint64_t>(std::ceil((a_micro - whole) * 0x1p64));
    return {static_cast<std::uint32_t>(fraction), static_cast<std::uint32_t>(fraction >> 32), whole};
}

FixedRate rate_of_bursts(Time every) {
    const auto micros = static_cast<std::uint64_t>(every.count());
    const std::uint64_t fraction = micros > 0 ? UINT64_MAX / micros + 1 : 0;
    return {static_cast<std::uint32_t>(fraction), static_cast<std::uint32_t>(fraction >> 32), micros == 1 ? 1U : 0U};
}

} // namespace

EmitterPlan::EmitterPlan(const Emitter& emitter)
    : record(record_without_sources(emitter)), longest_life_(std::max(emitter.lifetime.low, emitter.lifetime.high)) {
    // With fewer, a period would not fit in a float.
    constexpr float lowest_rate = 1e-12F;
    const std::uint32_t seed = scrambled(emitter.seed);
    if (emitter.rate > 0) {
        const float rate = std::max(emitter.rate, lowest_rate);
        add_source({.count = 1}, rate_of_stream(rate), 1.0 / rate, seed);
    }
    for (std::uint32_t i = 0; i < emitter.bursts.size(); ++i) {
        const Burst& burst = emitter.bursts[i];
        add_source(burst, rate_of_bursts(burst.every), static_cast<double>(burst.every.count()) * seconds_a_micro,
                   seed + 1 + i);
    }
    const TravelFactors factors(record.drag, largest_in(record.lifetime));
    const Vec2 extent = record.shape_size;
    const double from_middle = emitter.shape.kind == EmitterShape::Kind::ring
                                   ? std::max(std::abs(extent.x), std::abs(extent.y))
                                   : std::hypot(extent.x, extent.y) / 2;
    constexpr double slack = 1.0001;
    range = static_cast<float>(slack * (from_middle + largest_in(record.speed) * factors.of_velocity +
                                        std::hypot(record.gravity.x, record.gravity.y) * factors.of_acceleration));
    for (const std::uint32_t size : record.lists[EmitterRecord::sizes]) {
        growth = std::max(growth, std::abs(std::bit_cast<float>(size)) * largest_in(record.size));
    }
    turns = emitter.faces_travel || largest_in(record.angle) != 0 || largest_in(record.spin) != 0;
}

void EmitterPlan::add_source(const Burst& burst, FixedRate rate, double period, std::uint32_t seed) {
    const bool repeats = period > 0;
    const std::int64_t delay = burst.delay.count();
    if (burst.count == 0 || longest_life_ == Time(0) ||
        (delay >= record.stop && !(repeats && record.has(EmitterRecord::prewarms)))) {
        return;
    }
    // So that the rounding of a round life and period adds no generation.
    constexpr double rounding = 1 - 1e-12;
    const double generations =
        repeats ? std::ceil(static_cast<double>(longest_life_.count()) * seconds_a_micro / period * rounding) : 1;
    const double end_slot = slot_count() + generations * burst.count;
    if (end_slot > Emitter::most_particles) {
        fail(ErrorCode::over_limit, "an emitter may have ", Emitter::most_particles,
             " particles alive at once, and this one's rate, bursts and lifetime give at least ", end_slot);
    }
    const bool stops = record.stop != INT64_MAX;
    record.sources.at(source_count_++) = {delay,
                                          static_cast<std::uint32_t>(end_slot),
                                          static_cast<std::uint32_t>(burst.count),
                                          rate,
                                          stops ? turns_after(record.stop - 1 - delay, rate).whole : 0,
                                          static_cast<float>(period),
                                          scrambled(seed)};
    if (repeats && !stops) {
        length_.reset();
    } else if (length_) {
        length_ = std::max(*length_, Time(repeats ? record.stop : delay) + longest_life_);
    }
}

} // namespace flipbook::detail
