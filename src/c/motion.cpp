#include "c/motion.hpp"

#include "c/groups.hpp"

using namespace flipbook;
using namespace flipbook::c;

namespace {

static_assert(static_cast<int>(Ease::bounce_in_out) == FLIPBOOK_EASE_BOUNCE_IN_OUT);
static_assert(std::extent_v<decltype(flipbook_emitter::bursts)> == Emitter::most_bursts &&
              std::extent_v<decltype(flipbook_emitter::tints)> == Emitter::most_values);

template <class Given, class Value, int unchanged> void read_tween(const Given& given, Tween<Value, unchanged>& tween) {
    tween = {std::bit_cast<Value>(given.from),
             std::bit_cast<Value>(given.to),
             Time(given.duration),
             choice(given.ease, Ease::bounce_in_out, "ease"),
             choice(given.repeat, Repeat::pingpong, "a tween's repeat"),
             Time(given.delay)};
}

template <class Written, class Own> Written tween_for_c(const Own& tween) {
    using Value = decltype(Written::from);
    return {std::bit_cast<Value>(tween.from),
            std::bit_cast<Value>(tween.to),
            tween.duration.count(),
            tween.delay.count(),
            static_cast<std::int32_t>(tween.ease),
            static_cast<std::int32_t>(tween.repeat)};
}

std::optional<Time> time_unless_endless(std::int64_t time) {
    return time == FLIPBOOK_ENDLESS ? std::nullopt : std::optional(Time(time));
}

/// A count that was forgotten would otherwise drop the values without a word.
template <class Value, class Given>
std::vector<Value> counted_values(const Given* given, std::int32_t count, const char* name) {
    std::vector<Value> values(choice(count, Emitter::most_values, name));
    for (std::size_t i = 0; i < Emitter::most_values; ++i) {
        if (i < values.size()) {
            values[i] = std::bit_cast<Value>(given[i]);
        } else if (std::bit_cast<std::uint32_t>(given[i]) != 0) {
            fail(ErrorCode::invalid_argument, name, " is ", count, ", but value ", i, " of its array is set");
        }
    }
    return values;
}

} // namespace

Motion c::motion_of(const flipbook_motion* motion) {
    const flipbook_motion& given = made(motion, "motion");
    Motion own{Time(given.start), given.velocity, given.acceleration, given.drag, given.spin};
    read_tween(given.offset, own.offset);
    read_tween(given.sway, own.sway);
    read_tween(given.turn, own.turn);
    read_tween(given.scale, own.scale);
    read_tween(given.tint, own.tint);
    read_tween(given.opacity, own.opacity);
    own.lifetime = time_unless_endless(given.lifetime);
    if (number_if_set(given.center.x) || number_if_set(given.center.y)) {
        own.center = Vec2(given.center);
    }
    return own;
}

flipbook_motion c::motion_for_c(const Motion& motion) {
    return {{made_mark},
            motion.start.count(),
            motion.velocity,
            motion.acceleration,
            motion.drag,
            motion.spin,
            tween_for_c<flipbook_vec2_tween>(motion.offset),
            tween_for_c<flipbook_vec2_tween>(motion.sway),
            tween_for_c<flipbook_float_tween>(motion.turn),
            tween_for_c<flipbook_vec2_tween>(motion.scale),
            tween_for_c<flipbook_color_tween>(motion.tint),
            tween_for_c<flipbook_float_tween>(motion.opacity),
            motion.lifetime.value_or(Time(std::int64_t{FLIPBOOK_ENDLESS})).count(),
            motion.center.value_or(Vec2{unset_number, unset_number})};
}

Emitter c::emitter_of(const flipbook_emitter* emitter) {
    const flipbook_emitter& given = made(emitter, "emitter");
    Emitter own{.sprite = sprite_of(&given.sprite),
                .start = Time(given.start),
                .duration = time_unless_endless(given.duration),
                .prewarm = given.prewarm != 0,
                .seed = given.seed,
                .rate = given.rate,
                .shape = {choice(given.shape, EmitterShape::Kind::ring, "shape"), given.shape_size},
                .lifetime = {Time(given.shortest_life), Time(given.longest_life)},
                .speed = {given.speed.low, given.speed.high},
                .direction = {given.direction.low, given.direction.high},
                .radial = given.radial != 0,
                .size = {given.size.low, given.size.high},
                .angle = {given.angle.low, given.angle.high},
                .spin = {given.spin.low, given.spin.high},
                .faces_travel = given.faces_travel != 0,
                .gravity = given.gravity,
                .drag = given.drag,
                .tints = counted_values<Color>(given.tints, given.tint_count, "tint_count"),
                .color_over_life = counted_values<Color>(given.color_over_life, given.color_count, "color_count"),
                .opacity_over_life =
                    counted_values<float>(given.opacity_over_life, given.opacity_count, "opacity_count"),
                .size_over_life = counted_values<float>(given.size_over_life, given.size_count, "size_count"),
                .clip = choice(given.clip, ParticleClip::random_frame, "clip"),
                .carries_particles = given.carries_particles != 0,
                .sorts_as_one = given.sorts_as_one != 0,
                .motion = motion_of(&given.motion)};
    for (const flipbook_burst& burst : given.bursts) {
        if (burst.count != 0) {
            own.bursts.push_back({burst.count, Time(burst.delay), Time(burst.every)});
        }
    }
    return own;
}

flipbook_motion flipbook_make_motion(int64_t start) {
    return motion_for_c({.start = Time(start)});
}

flipbook_emitter flipbook_make_emitter(flipbook_sprite sprite, int64_t start) {
    const Emitter own;
    auto emitter = new_made<flipbook_emitter>();
    emitter.sprite = sprite;
    emitter.start = start;
    emitter.duration = FLIPBOOK_ENDLESS;
    emitter.shortest_life = own.lifetime.low.count();
    emitter.longest_life = own.lifetime.high.count();
    emitter.direction = {own.direction.low, own.direction.high};
    emitter.size = {own.size.low, own.size.high};
    emitter.sorts_as_one = 1;
    emitter.motion = flipbook_make_motion(start);
    return emitter;
}

flipbook_status flipbook_moved_sprite(const flipbook_sprite* sprite, const flipbook_motion* motion, int64_t now,
                                      flipbook_sprite* moved) {
    return guarded(__func__, [&] {
        required(moved, "moved") =
            std::bit_cast<flipbook_sprite>(flipbook::moved(sprite_of(sprite), motion_of(motion), Time(now)));
    });
}

flipbook_status flipbook_moved_group(const flipbook_group* group, const flipbook_motion* motion, int64_t now,
                                     flipbook_group* moved) {
    return guarded(__func__, [&] {
        const Group own = flipbook::moved(group_of(group), motion_of(motion), Time(now));
        flipbook_group& result = required(moved, "moved") = *group;
        result.position = own.position;
        result.scale = own.scale;
        result.rotation = own.rotation;
        result.tint = std::bit_cast<flipbook_color>(own.tint);
        result.opacity = own.opacity;
    });
}

flipbook_status flipbook_motion_velocity_at(const flipbook_motion* motion, int64_t now, flipbook_vec2* velocity) {
    return guarded(__func__, [&] { required(velocity, "velocity") = motion_of(motion).velocity_at(Time(now)); });
}

flipbook_status flipbook_emitter_at(const flipbook_emitter* emitter, flipbook_vec2 position, int64_t now,
                                    flipbook_emitter* copy) {
    return guarded(__func__, [&] {
        const Emitter own = emitter_of(emitter).at(position, Time(now));
        flipbook_emitter& result = required(copy, "copy") = *emitter;
        result.sprite.position = own.sprite.position;
        result.start = own.start.count();
        result.seed = own.seed;
        result.motion = motion_for_c(own.motion);
    });
}

flipbook_status flipbook_list_add_particles(flipbook_list* list, const flipbook_emitter* emitter, int64_t now,
                                            const flipbook_extras* extras) {
    return guarded(__func__, [&] { add_particles(*list_of(list), emitter_of(emitter), Time(now), extras_of(extras)); });
}
