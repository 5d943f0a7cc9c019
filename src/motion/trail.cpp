// Moving an emitter, and remembering its way for the particles that it leaves behind.

#include "motion/trail.hpp"

#include "motion/displacement.hpp"
#include "motion/motion_traits.hpp"

#include <numbers>
#include <utility>

namespace flipbook {

using namespace detail;

namespace {

/// An emitter that moves after a longer silence is taken to have stood still for the rest of it.
constexpr std::int64_t longest_step = 100'000;
constexpr double whole_turn = 2 * std::numbers::pi;

/// How long a waypoint is needed for, in microseconds.
std::int64_t memory_of(const Emitter& emitter, Time history) {
    const Time life = std::max(emitter.lifetime.low, emitter.lifetime.high);
    return (std::clamp(life, Time(0), Emitter::longest_life) + std::clamp(history, Time(0), Motion::longest)).count();
}

/// So that the way from `last` is the short one.
Waypoint turned_toward(const Waypoint& last, Waypoint next) {
    const double turns = std::round((double{last.rotation} - next.rotation) / whole_turn);
    next.rotation += static_cast<float>(turns * whole_turn);
    return next;
}

bool is_same_placement(const Waypoint& a, const Waypoint& b) {
    return a.position == b.position && a.scale == b.scale && a.rotation == b.rotation;
}

/// Returns whether it dropped any. It waits until there are twice as many, so that each is moved only a few times.
bool prune(Trail& trail, std::int64_t oldest_needed) {
    constexpr std::size_t always_few = 16;
    std::vector<Waypoint>& waypoints = trail.waypoints;
    if (waypoints.size() < 2 * trail.pruned_size + always_few) {
        return false;
    }
    const auto first_needed = std::partition_point(waypoints.begin() + 1, waypoints.end(),
                                                   [&](const Waypoint& next) { return next.time <= oldest_needed; }) -
                              1;
    const bool drops = first_needed != waypoints.begin();
    waypoints.erase(waypoints.begin(), first_needed);
    trail.pruned_size = waypoints.size();
    return drops;
}

/// Returns how many waypoints are as they were.
std::size_t add_step(Trail& trail, Waypoint before, const Waypoint& step) {
    std::vector<Waypoint>& waypoints = trail.waypoints;
    // Time was turned back, and what followed has not happened.
    while (!waypoints.empty() && waypoints.back().time >= step.time) {
        before = waypoints.back();
        waypoints.pop_back();
    }
    const std::size_t kept = waypoints.size();
    if (trail.last_seen != Time(step.time)) {
        trail.seen_before = std::exchange(trail.last_seen, Time(step.time));
    }
    before = waypoints.empty() ? before : waypoints.back();
    if (const Waypoint next = turned_toward(before, step); !is_same_placement(before, next)) {
        const std::int64_t seen = trail.seen_before.value_or(Time::min()).count();
        before.time = std::max(step.time - longest_step, seen < step.time ? seen : INT64_MIN);
        if (waypoints.empty() || waypoints.back().time < before.time) {
            waypoints.push_back(before);
        }
        waypoints.push_back(next);
    }
    return kept;
}

bool is_somewhere(const Waypoint& at) {
    return std::isfinite(double{at.position.x} + at.position.y + at.scale.x + at.scale.y + at.rotation);
}

/// Waypoints at the ends of time would overflow the sums.
bool is_recordable(Time time) {
    constexpr std::int64_t farthest = std::int64_t{1} << 62;
    return time.count() > -farthest && time.count() < farthest;
}

} // namespace

void detail::jump(Emitter& emitter, const Sprite& leader) {
    const Vec2 step = leader.position - emitter.sprite.position;
    if (emitter.motion.center && std::isfinite(step.x + step.y)) {
        *emitter.motion.center += step;
    }
    put_at(waypoint_of(leader, {}), emitter.sprite);
}

std::size_t detail::steer(Emitter& emitter, const Sprite& leader, Time now, Time history) {
    const Waypoint before = waypoint_of(emitter.sprite, now);
    const Waypoint step = waypoint_of(leader, now);
    std::size_t kept = emitter.trail.waypoints.size();
    if (is_somewhere(step) && !emitter.carries_particles && is_recordable(now)) {
        kept = add_step(emitter.trail, is_somewhere(before) ? before : step, step);
        kept = prune(emitter.trail, step.time - memory_of(emitter, history)) ? 0 : kept;
    }
    jump(emitter, leader);
    return kept;
}

Sprite detail::on_trail(const Emitter& emitter, Time time) {
    Sprite sprite = emitter.sprite;
    const std::vector<Waypoint>& waypoints = emitter.trail.waypoints;
    if (!waypoints.empty() && time.count() < waypoints.back().time) {
        const auto next = std::partition_point(waypoints.begin(), waypoints.end(),
                                               [&](const Waypoint& each) { return each.time <= time.count(); });
        put_at(*next, sprite);
        if (next != waypoints.begin()) {
            const Waypoint& last = next[-1];
            const float share =
                static_cast<float>(time.count() - last.time) / static_cast<float>(next->time - last.time);
            sprite.position = last.position + (next->position - last.position) * share;
            sprite.rotation = last.rotation + (next->rotation - last.rotation) * share;
        }
    }
    return sprite;
}

void Emitter::move_to(Vec2 position, Time now, Time history) {
    Sprite leader = sprite;
    leader.position = position;
    follow(leader, now, history);
}

void Emitter::follow(const Sprite& leader, Time now, Time history) {
    steer(*this, leader, now, history);
}

// The new motion knows nothing of the old one's way, so that way goes into the trail.
void Emitter::change_motion(const Motion& next, Time history) {
    constexpr std::int64_t shortest_gap = 8'000;
    constexpr std::int64_t most_waypoints = 4096;
    Sprite changed = sprite;
    Motion adopted = motion;
    flipbook::change_motion(changed, adopted, next);
    const bool had_moved = MotionTraits(motion, sprite.position).places || !trail.waypoints.empty();
    if (!carries_particles && had_moved && is_recordable(next.start)) {
        // Before its start, the new motion does this to every waypoint.
        const Displacement waiting(adopted, changed.position, next.start);
        const auto waypoint_at = [&](Time time) {
            Sprite then = on_trail(*this, time);
            Displacement(motion, sprite.position, time).place(then);
            then.rotation -= static_cast<float>(waiting.turn);
            then.position -= waiting.position_of({}, then.rotation);
            then.scale = {waiting.scale.x != 0 ? then.scale.x / waiting.scale.x : 0,
                          waiting.scale.y != 0 ? then.scale.y / waiting.scale.y : 0};
            return waypoint_of(then, time);
        };
        // Times that are multiples of the gap meet the same waypoints again at the next change, so errors do not add
        // up.
        const std::int64_t memory = memory_of(*this, history);
        const std::int64_t gap = std::max(shortest_gap, memory / most_waypoints);
        const std::int64_t end = next.start.count() - 1;
        std::vector<Waypoint> way;
        for (std::int64_t time = ((end - memory) / gap - 1) * gap; time < end + gap; time += gap) {
            const Waypoint waypoint = waypoint_at(Time(std::min(time, end)));
            way.push_back(way.empty() ? waypoint : turned_toward(way.back(), waypoint));
        }
        // A new motion may start from another scale on purpose.
        way.push_back(turned_toward(way.back(), waypoint_of(changed, next.start)));
        trail = {.waypoints = std::move(way), .last_seen = next.start};
        trail.pruned_size = trail.waypoints.size();
    }
    sprite = changed;
    motion = adopted;
}

} // namespace flipbook
