// An emitter as a value, and its particles as the sprites of a list.

#include "animation/pose.hpp"
#include "base/message.hpp"
#include "motion/particles.hpp"
#include "sheet/art_cell.hpp"
#include "sheet/known_clips.hpp"

#include <bit>
#include <cmath>

namespace flipbook {

using namespace detail;

namespace {

/// Of one cycle of a playback that loops. It is 0 if the clip is gone.
Nanos cycle_of(SheetId sheet, const PlaybackState& playback) {
    if (const std::shared_ptr<ArtCell> art = ArtCell::find(sheet)) {
        return track_of(Access::data(art->sheet()), playback).cycle_duration();
    }
    if (clip_id_of(playback) == 0 && sheet != SheetId{} && !is_art(sheet)) {
        fail(ErrorCode::invalid_argument,
             "to stagger, stretch or pick from a clip of a sheet from `upload`, give the emitter's "
             "sprite a playback from `Sheet::play`");
    }
    Nanos cycle = 0;
    const auto measure = [&](const Timeline& timeline) { cycle = Track(timeline, playback).cycle_duration(); };
    with_known_timeline(clip_id_of(playback), std::cref(measure));
    return cycle;
}

/// Gives each particle its playback.
class ParticleClock {
public:
    ParticleClock(const Emitter& emitter, Time now) : playback_(Access::state(emitter.sprite.playback)), now_(now) {
        if ((playback_.flags & PlaybackState::held) != 0) {
            return;
        }
        const bool runs = emitter.clip <= ParticleClip::staggered && running_speed(playback_) != 0;
        if (runs || emitter.clip != ParticleClip::played) {
            playback_.speed_thousandths = runs ? std::abs(playback_.speed_thousandths) : 0;
            has_own_position_ = true;
        }
        if (emitter.clip != ParticleClip::played) {
            playback_.repeat = 0;
            cycle_ = cycle_of(emitter.sprite.sheet, playback_);
        }
    }

    [[nodiscard]] PlaybackState playback_of(const Particle& particle) const {
        PlaybackState playback = playback_;
        if (has_own_position_) {
            const auto shift = static_cast<Nanos>(static_cast<double>(cycle_) * particle.clip_share);
            set_played(playback,
                       std::min(shift, std::max<Nanos>(cycle_ - 1, 0)) +
                           Nanos{particle.age} * playback.speed_thousandths,
                       now_);
        }
        return playback;
    }

private:
    PlaybackState playback_;
    Time now_;
    /// If not, they all show the frame that the playback holds, or is paused on.
    bool has_own_position_ = false;
    /// 0 unless a particle shows a share of it.
    Nanos cycle_ = 0;
};

} // namespace

Emitter Emitter::at(Vec2 position, Time now) const {
    Emitter copy = *this;
    copy.sprite.position = position;
    copy.start = now;
    copy.motion.start = Time(micros_between(Time(micros_between(motion.start, start)), now));
    if (copy.motion.center) {
        *copy.motion.center += position - sprite.position;
    }
    copy.trail = {};
    const auto micros = static_cast<std::uint64_t>(now.count());
    for (const std::uint32_t word :
         {std::bit_cast<std::uint32_t>(position.x + 0.0F), std::bit_cast<std::uint32_t>(position.y + 0.0F),
          static_cast<std::uint32_t>(micros), static_cast<std::uint32_t>(micros >> 32)}) {
        copy.seed = scrambled(copy.seed + 1) ^ word;
    }
    return copy;
}

void Emitter::stop(Time now) {
    duration =
        std::clamp(Time(micros_between(start, now)), Time(0), std::max(duration.value_or(Motion::longest), Time(0)));
}

bool Emitter::is_done(Time now) const {
    const std::optional<Time> length = EmitterPlan(*this).length();
    return length && Time(micros_between(start, now)) >= *length;
}

void add_particles(SpriteList& list, const Emitter& emitter, Time now, const SpriteExtras& extras) {
    const EmitterPlan plan(emitter);
    const ParticleClock clock(emitter, now);
    const Particles particles(emitter, plan, now);
    SpriteExtras shared = extras;
    if (emitter.sorts_as_one && !(extras.sort_y && std::isfinite(*extras.sort_y))) {
        shared.sort_y = particles.emitter_now().position.y;
    }
    const std::size_t first = list.size();
    particles.for_each([&](std::uint32_t /*slot*/, Particle& particle) {
        Access::state(particle.sprite.playback) = clock.playback_of(particle);
        list.add(particle.sprite);
    });
    if (shared != SpriteExtras{} && list.size() > first) {
        std::ranges::fill(Access::last_extras(list, list.size() - first), shared);
    }
}

} // namespace flipbook
