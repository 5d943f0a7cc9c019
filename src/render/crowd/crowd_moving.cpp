// Giving a crowd's sprites motions, adding emitters, and removing both once they are done.

#include "base/message.hpp"
#include "motion/trail.hpp"
#include "render/crowd/crowd_state.hpp"

namespace flipbook {

using namespace detail;

namespace {

template <class State> void remove_done_by(State& state, Time now, std::size_t most) {
    for (std::size_t removed = 0; removed < most; ++removed) {
        const std::optional<SpriteId> done = state.endings.take_done(now, state.store());
        if (!done) {
            return;
        }
        state.edits.remove(*done);
    }
}

/// Neither time is the present for sure: a start may be planned ahead, and a draw may look ahead. So the earlier
/// counts.
template <class State> void remove_long_done(State& state, Time start) {
    // More than the one that is added, so that they dwindle, and too few to be a hitch.
    constexpr std::size_t most_at_once = 16;
    const CrowdStore& store = state.store();
    if (const std::optional<Time> last_drawn = store.last_drawn()) {
        const Time present = std::max(std::min(start, *last_drawn), Time::min() + store.history());
        remove_done_by(state, present - store.history(), most_at_once);
    }
}

/// All that can fail in giving the index a motion. `source` is what `CrowdMotions::prepare` takes.
template <class State, class... Source>
CrowdMotions::Prepared prepare_motion(State& state, std::size_t index, const Source&... source) {
    CrowdMotions::Prepared motion = state.store().motions().prepare(index, source...);
    if (motion.moves()) {
        state.allow(column_set<MotionColumn>());
        state.endings.make_room(state.store());
    }
    return motion;
}

template <class State, class... Source>
SpriteId add_with(State& state, const Sprite& sprite, float z, Time start, const Source&... source) {
    remove_long_done(state, start);
    state.make_room_for_one();
    CrowdMotions::Prepared motion = prepare_motion(state, state.edits.next_index(), source...);
    if (z != 0) {
        state.allow(column_set<ZColumn>());
    }
    CrowdStore& store = state.store();
    const SpriteId id = store.add(sprite, {z});
    store.set_motion(static_cast<std::uint32_t>(id.index()), std::move(motion));
    state.endings.note(id, store);
    return id;
}

template <class State, class... Source>
void set_with(State& state, SpriteId id, const Sprite& sprite, const Source&... source) {
    const std::uint32_t index = state.index_of(id);
    CrowdMotions::Prepared motion = prepare_motion(state, index, source...);
    CrowdStore& store = state.store();
    store.set(index, sprite, store.acquire_track(sprite, index));
    store.set_motion(index, std::move(motion));
    state.endings.note(id, store);
}

} // namespace

SpriteId Crowd::add_moving(const Sprite& sprite, const Motion& motion, float z) {
    return add_with(live(state_), sprite, z, motion.start, motion, sprite.position);
}

SpriteId Crowd::add_emitter(const Emitter& emitter, float z) {
    return add_with(live(state_), emitter.sprite, z, emitter.start, emitter);
}

void Crowd::set(SpriteId id, const Sprite& sprite, const Motion& motion) {
    State& state = live(state_);
    if (state.store().has(state.index_of(id), ResidentSprite::emits)) {
        Emitter changed = emitter(id);
        changed.sprite = sprite;
        changed.motion = motion;
        set_emitter(id, changed);
    } else {
        set_with(state, id, sprite, motion, sprite.position);
    }
}

void Crowd::set_emitter(SpriteId id, const Emitter& emitter) {
    set_with(live(state_), id, emitter.sprite, emitter);
}

void Crowd::change_motion(SpriteId id, const Motion& next) {
    State& state = live(state_);
    if (state.store().has(state.index_of(id), ResidentSprite::emits)) {
        Emitter changed = emitter_at(id, next.start);
        changed.change_motion(next, state.store().history());
        set_emitter(id, changed);
    } else {
        Sprite sprite = get(id);
        Motion changed = motion(id);
        flipbook::change_motion(sprite, changed, next);
        set(id, sprite, changed);
    }
}

void Crowd::stop(SpriteId id, Time now) {
    if (contains(id)) {
        Emitter stopped = emitter_at(id, now);
        stopped.stop(now);
        set_emitter(id, stopped);
    }
}

void Crowd::remove_done(Time now) {
    remove_done_by(live(state_), now, SIZE_MAX);
}

void Crowd::set_history(Time history) {
    if (history < Time(0)) {
        fail(ErrorCode::invalid_argument, "a crowd's history cannot be below 0");
    }
    live(state_).store().set_history(history);
}

Sprite Crowd::get(SpriteId id, Time now) const {
    const Sprite own = get(id);
    const std::optional<MotionRecord> record = state_->store().motion(id.index());
    return record ? record->displacement_at(now).applied_to(own) : own;
}

Motion Crowd::motion(SpriteId id) const {
    const Vec2 position = get(id).position;
    const std::optional<MotionRecord> record = state_->store().motion(id.index());
    return record ? record->unpacked(position) : Motion{};
}

Emitter Crowd::emitter(SpriteId id) const {
    return emitter_at(id, std::nullopt);
}

Emitter Crowd::emitter_at(SpriteId id, std::optional<Time> now) const {
    const Sprite sprite = get(id);
    const CrowdStore& store = state_->store();
    if (!store.has(id.index(), ResidentSprite::emits)) {
        fail(ErrorCode::invalid_argument, "the id is that of a sprite, and not of an emitter");
    }
    const LiveEmitter& live = store.motions().emitter(id.index());
    Emitter copy = live.value;
    if (now && !live.was_unseen && !live.is_new && waypoint_of(copy.sprite, {}) != waypoint_of(sprite, {})) {
        copy.trail.last_seen = store.last_drawn();
        steer(copy, sprite, *now, store.history());
    }
    jump(copy, sprite);
    copy.sprite = sprite;
    return copy;
}

bool Crowd::is_done(SpriteId id, Time now) const {
    if (!contains(id)) {
        return true;
    }
    const std::optional<Time> end = Endings::end_of(state_->store(), id.index());
    return end && now >= *end;
}

} // namespace flipbook
