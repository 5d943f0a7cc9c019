#include "motion/motion_record.hpp"

#include <numbers>

namespace flipbook::detail {
namespace {

constexpr std::uint32_t texels_a_tween = texels_for(sizeof(TweenRecord));
constexpr std::uint32_t after_all_parts = 1U << MotionHeader::tween_count_shift;

struct LifePart {
    std::int64_t lifetime = 0;
    Vec2 arm{};
};

struct TravelPart {
    Vec2 velocity{};
    Vec2 acceleration{};
};

/// In units of 2^-52 a microsecond.
using SteadyVelocity = std::array<std::int64_t, 2>;

struct SpinPart {
    /// In units of 2^-64, without the whole turns.
    std::int64_t turns_a_micro = 0;
    float spin = 0;
    std::uint32_t unused = 0;
};

/// The velocity that it keeps, or that drag brings it to. Nothing if fixed point cannot hold that.
std::optional<SteadyVelocity> steady_velocity_of(const Motion& motion) {
    const Point steady = motion.drag > 0 ? Point(motion.acceleration) * (1.0 / motion.drag) : Point(motion.velocity);
    const Point fixed = steady * (seconds_a_micro * 0x1p52);
    const double size = std::max(std::abs(fixed.x), std::abs(fixed.y));
    return size > 0 && size < 0x1p62 ? std::optional(SteadyVelocity{std::llround(fixed.x), std::llround(fixed.y)})
                                     : std::nullopt;
}

SpinPart spin_part(float spin) {
    const double turns = spin / (2 * std::numbers::pi) * seconds_a_micro;
    return {std::llround((turns - std::floor(turns + 0.5)) * 0x1p64), spin};
}

} // namespace

std::span<const RawTexel> pack_motion(const Motion& motion, Vec2 position, std::optional<std::uint32_t> emitter_texel,
                                      MotionTexels& room) {
    MotionHeader header{motion.start.count(), 0, motion.drag};
    std::size_t count = 1;
    const auto add_part = [&](std::uint32_t flags, const auto& part) {
        header.flags += flags;
        for (const RawTexel& texel : std::bit_cast<std::array<RawTexel, texels_for(sizeof part)>>(part)) {
            room.at(count++) = texel;
        }
    };
    if (emitter_texel) {
        add_part(MotionHeader::emits, std::array<std::uint32_t, 4>{*emitter_texel});
    }
    if (motion.lifetime || motion.center) {
        add_part((motion.lifetime ? MotionHeader::is_mortal : 0) | (motion.center ? MotionHeader::has_center : 0),
                 LifePart{motion.lifetime.value_or(Time(0)).count(), position - motion.center.value_or(position)});
    }
    if (motion.velocity != Vec2{} || motion.acceleration != Vec2{}) {
        add_part(MotionHeader::travels, TravelPart{motion.velocity, motion.acceleration});
        const bool gets_old = !motion.lifetime || *motion.lifetime >= Time(std::int64_t{MotionHeader::long_age});
        if (const std::optional<SteadyVelocity> steady = gets_old ? steady_velocity_of(motion) : std::nullopt) {
            add_part(MotionHeader::travels_long, *steady);
        }
    }
    if (motion.spin != 0) {
        add_part(MotionHeader::spins, spin_part(motion.spin));
    }
    for_each_tween(motion, [&](TweenChannel channel, const auto& tween) {
        if (changes_anything(tween)) {
            add_part(1U << MotionHeader::tween_count_shift, TweenRecord::of(channel, tween));
        }
    });
    room[0] = std::bit_cast<RawTexel>(header);
    return {room.data(), count};
}

std::uint32_t MotionRecord::place_of(std::uint32_t flag) const {
    const std::uint32_t before = header_.flags & (flag - 1);
    constexpr std::uint32_t sharing = MotionHeader::is_mortal | MotionHeader::has_center;
    return 1 + static_cast<std::uint32_t>(std::popcount(before)) - ((before & sharing) == sharing ? 1 : 0);
}

template <class Part> Part MotionRecord::part(std::uint32_t flag) const {
    return (header_.flags & flag) != 0 ? std::bit_cast<Part>(first_[place_of(flag & (~flag + 1))]) : Part{};
}

template <class Visit> void MotionRecord::for_each_tween_record(Visit visit) const {
    for (std::uint32_t place = place_of(after_all_parts), end = texel_count(); place < end; place += texels_a_tween) {
        visit(std::bit_cast<TweenRecord>(std::array{first_[place], first_[place + 1]}));
    }
}

std::uint32_t MotionRecord::texel_count() const {
    return place_of(after_all_parts) + (header_.flags >> MotionHeader::tween_count_shift) * texels_a_tween;
}

std::optional<Time> MotionRecord::lifetime() const {
    return (header_.flags & MotionHeader::is_mortal) != 0
               ? std::optional(Time(part<LifePart>(MotionHeader::is_mortal).lifetime))
               : std::nullopt;
}

Displacement MotionRecord::displacement_at(Time now) const {
    Displacement displacement(start(), lifetime(), now);
    displacement.arm = part<LifePart>(MotionHeader::is_mortal | MotionHeader::has_center).arm;
    if ((header_.flags & MotionHeader::travels) != 0) {
        const auto travel = part<TravelPart>(MotionHeader::travels);
        displacement.add_travel(travel.velocity, travel.acceleration, header_.drag);
    }
    displacement.add_spin(part<SpinPart>(MotionHeader::spins).spin);
    for_each_tween_record([&](const TweenRecord& tween) { displacement.add_tween(tween); });
    return displacement;
}

Motion MotionRecord::unpacked(Vec2 position) const {
    const auto travel = part<TravelPart>(MotionHeader::travels);
    Motion motion{start(), travel.velocity, travel.acceleration, header_.drag,
                  part<SpinPart>(MotionHeader::spins).spin};
    motion.lifetime = lifetime();
    if ((header_.flags & MotionHeader::has_center) != 0) {
        motion.center = position - part<LifePart>(MotionHeader::is_mortal | MotionHeader::has_center).arm;
    }
    for_each_tween_record([&](const TweenRecord& record) {
        for_each_tween(motion, [&](TweenChannel channel, auto& tween) {
            if (channel == record.channel()) {
                record.unpack(tween);
            }
        });
    });
    return motion;
}

} // namespace flipbook::detail
