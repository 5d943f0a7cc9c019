#pragma once

#include <flipbook/motion.hpp>
#include <flipbook/sprite_list.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

namespace flipbook {

/// How far back time can be turned without loss, unless a `Crowd` or an `Emitter` is told otherwise.
inline constexpr Time default_history = std::chrono::seconds(1);

/// Each particle takes its own value between `low` and `high`.
template <class Value> struct Between {
    Value low{};
    Value high{};

    constexpr Between() = default;
    /// From one value for all, or from the two ends in either order.
    template <std::convertible_to<Value> One> constexpr Between(const One& both) : Between(both, both) {}
    template <std::convertible_to<Value> First, std::convertible_to<Value> Second>
    constexpr Between(const First& first, const Second& second)
        : low(static_cast<Value>(first)), high(static_cast<Value>(second)) {}
    bool operator==(const Between&) const = default;
};

/// Particles that are born together.
struct Burst {
    /// How many.
    int count = 0;
    /// After the emitter's start.
    Time delay{};
    /// If above 0, it comes again this often.
    Time every{};
    bool operator==(const Burst&) const = default;
};

/// Where particles are born, spread evenly round the emitter's position. By default it is that point.
struct EmitterShape {
    /// What `size` means.
    enum class Kind : std::uint8_t {
        box,  ///< The width and the height.
        line, ///< The step from one end to the other.
        ring, ///< The inner and the outer radius.
    };
    /// With `size`, what the functions below set.
    Kind kind = Kind::box;
    Vec2 size{};

    /// With `box`, `circle` and `ring`, a shape whose middle is at the emitter.
    static constexpr EmitterShape line(Vec2 end_to_end) { return {Kind::line, end_to_end}; }
    static constexpr EmitterShape box(Vec2 width_and_height) { return {Kind::box, width_and_height}; }
    static constexpr EmitterShape circle(float radius) { return ring(0, radius); }
    static constexpr EmitterShape ring(float inner_radius, float outer_radius) {
        return {Kind::ring, {inner_radius, outer_radius}};
    }
    bool operator==(const EmitterShape&) const = default;
};

/// How a particle plays the clip of its emitter's sprite.
enum class ParticleClip : std::uint8_t {
    /// From its birth, at the playback's own pace. It loops if the playback does.
    played,
    /// The same in a loop, from a random place, so that the particles of a burst are not in step.
    staggered,
    /// One cycle, over its whole life.
    stretched,
    /// One frame, taken at random.
    random_frame,
};

namespace detail {

/// Not part of the API: where an emitter was at one time.
struct Waypoint {
    std::int64_t time = 0;
    Vec2 position{};
    Vec2 scale{};
    float rotation = 0;
    std::uint32_t unused = 0;
    bool operator==(const Waypoint&) const = default;
};

/// Not part of the API: the way that an emitter has been steered.
struct Trail {
    /// In the order of their times.
    std::vector<Waypoint> waypoints{};
    /// How many there were when the old ones were last dropped.
    std::size_t pruned_size = 0;
    /// When it was last known to be at the newest waypoint.
    std::optional<Time> last_seen{};
    /// The time before that, for when it is steered twice at one time.
    std::optional<Time> seen_before{};
};

} // namespace detail

/// A source of particles. They are a function of its fields and the time, so nothing needs updating, and times may be
/// visited in any order. Give it to `Crowd::add` or to `add_particles`.
struct FLIPBOOK_API Emitter {
    /// With `longest_life`, `most_particles`, `most_bursts` and `most_values`, the limits. The third counts those that
    /// may be alive at once, and the last is for each list of colours, opacities or sizes.
    static constexpr float highest_rate = 10'000'000;
    static constexpr Time longest_life = std::chrono::hours(1);
    static constexpr std::size_t most_particles = 10'000'000;
    static constexpr std::size_t most_bursts = 8;
    static constexpr std::size_t most_values = 8;

    /// Each particle starts as a copy of this. Its position is the emitter's, and its scale and rotation apply to the
    /// whole effect: to the shape and the speed too. Gravity does not turn.
    Sprite sprite{};
    /// Before this there are no particles.
    Time start{};
    /// If given, none is born from this long after the start.
    std::optional<Time> duration{};
    /// Starts as if it had always been running.
    bool prewarm = false;
    /// Another seed gives other particles.
    std::uint32_t seed = 0;
    /// Particles a second, evenly spaced.
    float rate = 0;
    /// More particles, besides those of the rate.
    std::vector<Burst> bursts{};
    /// Where they are born.
    EmitterShape shape{};
    /// How long each lives.
    Between<Time> lifetime = std::chrono::seconds(1);
    /// At birth, in units a second, before the sprite's scale.
    Between<float> speed{};
    /// In radians, as a rotation is. By default any.
    Between<float> direction{0, 2 * std::numbers::pi};
    /// In a circle or a ring, `direction` counts from the way that leads outward.
    bool radial = false;
    /// Multiplies each particle's scale, and nothing else.
    Between<float> size = 1;
    /// At birth, in radians. `spin` is added in each second.
    Between<float> angle{};
    Between<float> spin{};
    /// Turns each particle so that its +x points the way that it is going. `angle` and `spin` are added to that.
    bool faces_travel = false;
    /// This and `drag` are as a motion's `acceleration` and `drag`.
    Vec2 gravity{};
    float drag = 0;
    /// Each particle takes one of these at random, which multiplies its tint.
    std::vector<Color> tints{};
    /// This, `opacity_over_life` and `size_over_life` are spaced evenly from birth to death, and blended in between.
    /// They multiply the tint, its alpha and the size.
    std::vector<Color> color_over_life{};
    std::vector<float> opacity_over_life{};
    std::vector<float> size_over_life{};
    /// How the sprite's clip is played.
    ParticleClip clip = ParticleClip::played;
    /// Whether a moving emitter takes its particles along. Otherwise each stays on the course that it was born with.
    bool carries_particles = false;
    /// Whether all its particles are sorted at the emitter's y, oldest first. Otherwise each is sorted at its own.
    bool sorts_as_one = true;
    /// Moves the emitter itself, from a start of its own. Its tint and opacity apply to all the particles, and its
    /// lifetime stops the emitter.
    Motion motion{};
    /// What `move_to` and `follow` remember.
    detail::Trail trail{};

    /// A copy that starts then and there, with a seed of its own. The start of its motion shifts by as much.
    [[nodiscard]] Emitter at(Vec2 position, Time now) const;
    /// Moves it, and remembers where it was for the particles that it leaves behind. It forgets what only a rewind of
    /// more than `history` would need.
    void move_to(Vec2 position, Time now, Time history = default_history);
    /// The same with the position, scale and rotation of a sprite.
    void follow(const Sprite& leader, Time now, Time history = default_history);
    /// As the function of that name does for a sprite. The particles that it has left behind stay on their course.
    void change_motion(const Motion& next, Time history = default_history);
    /// No particle is born from then on. Those that are alive finish.
    void stop(Time now);
    /// Whether it has no more particles to come, and the last has had its longest lifetime.
    [[nodiscard]] bool is_done(Time now) const;
};

/// Adds a sprite for each particle that is alive at that time, with these extras. It throws, and adds nothing, if the
/// emitter is past a limit or has a number that cannot be right.
FLIPBOOK_API void add_particles(SpriteList& list, const Emitter& emitter, Time now, const SpriteExtras& extras = {});

} // namespace flipbook
