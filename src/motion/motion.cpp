#include "motion/displacement.hpp"
#include "motion/motion_traits.hpp"

namespace flipbook {

using namespace detail;

namespace {

constexpr Vec2 nowhere{NAN, NAN};

template <class Value> void go_on_from(Value reached, Tween<Value, 1>& tween) {
    if (!changes_anything(tween) && tween.duration == Time(0)) {
        tween = {reached, reached};
    } else if (tween.from == neutral<Value>(1)) {
        tween.from = reached;
    }
}

/// The position from which `first` takes a sprite of that rotation to `reached`.
Vec2 position_before(const Displacement& first, std::optional<Vec2> center, Vec2 reached, float rotation) {
    const Point without_offset = Point(reached) - first.offset;
    if (!center || first.scale.x == 0 || first.scale.y == 0) {
        return without_offset.rounded();
    }
    const Point along_axes = Affine::of(*center, first.scale, rotation + first.turn).inverse()(without_offset);
    return Affine::of(*center, {1, 1}, rotation)(along_axes).rounded();
}

template <class Thing> void change_motion_of(Thing& thing, Motion& motion, Motion next) {
    require_sound(motion);
    require_sound(next);
    const Displacement reached(motion, thing.position, next.start);
    go_on_from(reached.scale, next.scale);
    go_on_from(reached.tint, next.tint);
    go_on_from(reached.opacity, next.opacity);
    if (!next.lifetime && motion.lifetime) {
        const Time lived(micros_between(motion.start, next.start));
        next.lifetime = *motion.lifetime - std::clamp(lived, *motion.lifetime - Motion::longest, *motion.lifetime);
    }
    const Displacement first(next, thing.position, next.start);
    const Vec2 position = reached.position_of(thing.position, thing.rotation);
    thing.rotation += static_cast<float>(reached.turn - first.turn);
    thing.position = position_before(first, next.center, position, thing.rotation);
    motion = next;
}

} // namespace

Vec2 Motion::velocity_at(Time now) const {
    const double seconds = static_cast<double>(Displacement(start, lifetime, now).age) * seconds_a_micro;
    const double gained = TravelFactors(drag, seconds).of_velocity;
    return (Point(velocity) * (1 - drag * gained) + Point(acceleration) * gained).rounded();
}

bool Motion::is_done(Time now) const {
    return lifetime && Time(micros_between(start, now)) >= *lifetime;
}

Sprite moved(const Sprite& sprite, const Motion& motion, Time now) {
    if (fault_in(motion) != nullptr) {
        Sprite skipped = sprite;
        skipped.position = nowhere;
        return skipped;
    }
    return Displacement(motion, sprite.position, now).applied_to(sprite);
}

Group moved(const Group& group, const Motion& motion, Time now) {
    Group result = group;
    if (fault_in(motion) != nullptr) {
        result.position = nowhere;
        return result;
    }
    const Displacement displacement(motion, group.position, now);
    displacement.place(result);
    result.tint = tinted(group.tint, displacement.tint, 1);
    result.opacity *= displacement.is_alive ? displacement.opacity : 0;
    return result;
}

void change_motion(Sprite& sprite, Motion& motion, const Motion& next) {
    change_motion_of(sprite, motion, next);
}

void change_motion(Group& group, Motion& motion, const Motion& next) {
    change_motion_of(group, motion, next);
}

} // namespace flipbook
