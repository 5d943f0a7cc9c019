#include "render/crowd/crowd_motions.hpp"

#include "base/message.hpp"
#include "motion/trail.hpp"
#include "render/crowd/bounding_spheres.hpp"

#include <cfloat>

namespace flipbook::detail {

CrowdMotions::Prepared::Prepared(Prepared&& other) noexcept
    : owner_(other.owner_), record_(std::exchange(other.record_, {})), traits_(other.traits_),
      emitter_(std::move(other.emitter_)) {}

CrowdMotions::Prepared::~Prepared() {
    owner_.release(record_, emitter_.get());
}

void CrowdMotions::release(TableRange record, const LiveEmitter* emitter) {
    table_.release(record);
    if (emitter != nullptr) {
        table_.release(emitter->record);
        table_.release(emitter->trail);
    }
}

void CrowdMotions::prepare_motion(Prepared& prepared, std::size_t index, const Motion& motion, Vec2 position) {
    prepared.traits_ = MotionTraits(motion, position);
    if (prepared.traits_.is_still && !prepared.emits()) {
        return;
    }
    const std::size_t rows = std::bit_ceil(index + 1);
    movers_.reserve(std::min(rows, index + page_rows));
    for (RowSet* indices : {&travellers_, &emitter_indices_, &displaced_}) {
        indices->reserve(rows);
    }
    MotionTexels room;
    const std::span<const RawTexel> texels = pack_motion(
        motion, position, prepared.emits() ? std::optional(prepared.emitter_->record.first) : std::nullopt, room);
    prepared.record_ = table_.allocate(texels.size());
    table_.write(prepared.record_.first, std::as_bytes(texels));
}

CrowdMotions::Prepared CrowdMotions::prepare(std::size_t index, const Motion& motion, Vec2 position) {
    require_sound(motion);
    Prepared prepared(*this);
    prepare_motion(prepared, index, motion, position);
    return prepared;
}

CrowdMotions::Prepared CrowdMotions::prepare(std::size_t index, const Emitter& emitter) {
    Prepared prepared(*this);
    LiveEmitter& live = *(prepared.emitter_ = std::make_unique<LiveEmitter>(emitter));
    const bool replaces = emitter_indices_.contains(index);
    live.is_new = !replaces || this->emitter(index).is_new;
    if (slots_ - (replaces ? this->emitter(index).plan.slot_count() : 0) + live.plan.slot_count() > most_slots_) {
        fail(ErrorCode::over_limit, "on this device a crowd's emitters may have ", most_slots_,
             " particles at once, and this one's ", live.plan.slot_count(), " would take them past that");
    }
    if (free_emitters_.empty()) {
        free_emitters_.reserve(std::bit_ceil(emitters_.size() + 1));
        emitters_.emplace_back();
        free_emitters_.push_back(static_cast<std::uint32_t>(emitters_.size() - 1));
    }
    live.record = table_.allocate(live.plan.texel_count());
    write_emitter(live, 0);
    prepare_motion(prepared, index, emitter.motion, emitter.sprite.position);
    return prepared;
}

void CrowdMotions::write_emitter(LiveEmitter& emitter, std::size_t kept) {
    constexpr std::size_t texels_a_waypoint = texels_for(sizeof(Waypoint));
    constexpr std::size_t least_room = 64;
    const std::span<const Waypoint> waypoints = emitter.value.trail.waypoints;
    EmitterRecord& record = emitter.plan.record;
    // If the table has no room now, the next step must write them all.
    kept = std::min<std::size_t>(kept, record.waypoint_count);
    record.waypoint_count = static_cast<std::uint32_t>(kept);
    if (const std::size_t needed = waypoints.size() * texels_a_waypoint; needed > emitter.trail.count) {
        table_.release(std::exchange(emitter.trail, table_.allocate(std::bit_ceil(std::max(needed, least_room)))));
        kept = 0;
    }
    if (kept == 0) {
        emitter.trail_box = {};
        emitter.trail_scale = 0;
    }
    for (const Waypoint& waypoint : waypoints.subspan(kept)) {
        emitter.trail_box.include(waypoint.position);
        emitter.trail_scale = std::max(emitter.trail_scale, BoundingSphere::larger_of(waypoint.scale));
    }
    table_.write(emitter.trail.first + kept * texels_a_waypoint, std::as_bytes(waypoints.subspan(kept)));
    record.first_waypoint_texel = emitter.trail.first;
    record.waypoint_count = static_cast<std::uint32_t>(waypoints.size());
    table_.write(emitter.record.first, std::as_bytes(std::span(&record, 1)).first(emitter.record.count * texel_bytes));
}

void CrowdMotions::attach(std::uint32_t index, Prepared prepared, Vec2 position) {
    const MotionTraits& traits = prepared.traits_;
    while (movers_.size() <= index) {
        movers_.append({});
    }
    Mover& mover = movers_[index] = {position, traits.range, traits.growth};
    mover.travels = traits.range > 0 ? 1 : 0;
    mover.turns = traits.turns ? 1 : 0;
    float growth = traits.growth;
    if (prepared.emits()) {
        const EmitterPlan& plan = prepared.emitter_->plan;
        const std::vector<Waypoint>& waypoints = prepared.emitter_->value.trail.waypoints;
        const bool was_turned =
            std::any_of(waypoints.begin(), waypoints.end(), [](const Waypoint& at) { return at.rotation != 0; });
        mover.turns = traits.turns || plan.turns || was_turned ? 1 : 0;
        growth *= plan.growth;
        slots_ += plan.slot_count();
        mover.emitter = free_emitters_.back() & Mover::no_emitter;
        free_emitters_.pop_back();
        emitters_[mover.emitter] = std::move(prepared.emitter_);
        emitter_indices_.insert(index);
        has_had_emitters_ = true;
    }
    if (mover.travels != 0) {
        travellers_.insert(index);
    }
    ++count_;
    turning_ += mover.turns;
    most_growth_ = std::max(most_growth_, growth);
    prepared.record_ = {};
}

void CrowdMotions::detach(std::uint32_t index, std::uint32_t texel) {
    const Mover mover = std::exchange(movers_[index], {});
    std::unique_ptr<LiveEmitter> emitter;
    if (emitter_indices_.erase(index)) {
        emitter = std::move(emitters_[mover.emitter]);
        free_emitters_.push_back(mover.emitter);
        slots_ -= emitter->plan.slot_count();
        displaced_.erase(index);
    }
    release({texel, record(texel).texel_count()}, emitter.get());
    travellers_.erase(index);
    turning_ -= mover.turns;
    most_growth_ = --count_ > 0 ? most_growth_ : 1;
}

void CrowdMotions::clear() {
    table_.clear();
    movers_.resize(0);
    emitters_.clear();
    free_emitters_.clear();
    for (RowSet* indices : {&travellers_, &emitter_indices_, &displaced_}) {
        indices->clear();
    }
    slots_ = count_ = turning_ = 0;
    most_growth_ = 1;
}

void CrowdMotions::steer(std::uint32_t index, const Sprite& sprite, Time now, std::optional<Time> seen_before,
                         Time history) {
    LiveEmitter& live = emitter(index);
    if (std::exchange(live.is_new, false)) {
        jump(live.value, sprite);
    }
    if (!live.was_unseen && same_bits(waypoint_of(live.value.sprite, {}), waypoint_of(sprite, {}))) {
        return;
    }
    // Its old particles stay turned when it no longer is.
    if (Mover& mover = movers_[index]; mover.turns == 0 && (sprite.rotation != 0 || live.value.sprite.rotation != 0)) {
        mover.turns = 1;
        ++turning_;
    }
    if (live.was_unseen) {
        live.value.trail = {};
        jump(live.value, sprite);
        write_emitter(live, 0);
    } else {
        live.value.trail.last_seen = seen_before;
        write_emitter(live, detail::steer(live.value, sprite, now, history));
    }
}

float CrowdMotions::reach_of(std::size_t index, Vec2 position, float scale, float radius) const {
    const Mover& mover = movers_[index];
    if (mover.emitter == Mover::no_emitter) {
        return std::min(mover.range + mover.growth * scale * radius, FLT_MAX);
    }
    const LiveEmitter& live = emitter(index);
    double reach = mover.range + double{mover.growth} * std::max(scale, live.trail_scale) *
                                     (double{live.plan.range} + double{live.plan.growth} * radius);
    if (const Extent& box = live.trail_box; !box.is_empty()) {
        reach += std::max(
            {position.x - box.low.x, box.high.x - position.x, position.y - box.low.y, box.high.y - position.y});
    }
    return static_cast<float>(std::min(reach, double{FLT_MAX}));
}

} // namespace flipbook::detail
