#include "render/crowd/crowd_store.hpp"

namespace flipbook::detail {
namespace {

/// Writes fields where they lie, and notes whether any has changed. A copy of a record that is changed field by field
/// and then compared whole would stall the processor.
class FieldWriter {
public:
    template <class Field> void operator()(Field& field, const std::type_identity_t<Field>& value) {
        if constexpr (sizeof(Field) == sizeof(std::uint32_t)) {
            differs_ |= !same_bits(field, value);
        } else {
            differs_ |= field != value;
        }
        field = value;
    }
    [[nodiscard]] bool differs() const { return differs_; }

private:
    bool differs_ = false;
};

/// The flags of the clock, and those of `others` that have nothing to do with it.
std::uint16_t with_clock_flags(int others, const Playback& playback) {
    const std::uint8_t flags = Access::state(playback).flags;
    return static_cast<std::uint16_t>((others & 0xFF & ~ResidentSprite::paused) |
                                      (flags & ResidentSprite::playback_flags) << 8 |
                                      ((flags & PlaybackState::paused) != 0 ? ResidentSprite::paused : 0));
}

bool is_same_place(const Placement& a, const Placement& b) {
    const auto differ = [](float x, float y) {
        return std::bit_cast<std::uint32_t>(x) ^ std::bit_cast<std::uint32_t>(y);
    };
    return (differ(a.sphere.at[0], b.sphere.at[0]) | differ(a.sphere.at[1], b.sphere.at[1])) == 0 &&
           (differ(a.sphere.at[2], b.sphere.at[2]) | differ(a.sphere.reach, b.sphere.reach) |
            differ(a.sphere.scale, b.sphere.scale) | differ(a.sorted_at.y, b.sorted_at.y)) == 0 &&
           differ(a.sorted_at.x, b.sorted_at.x) == 0 && a.layer == b.layer;
}

} // namespace

void CrowdStore::reserve(std::size_t count, ColumnSet columns) {
    for (ResidentRows* rows : arrays_.all()) {
        rows->reserve(count);
    }
    reaches_.reserve(count);
    layers_.reserve(count);
    free_.reserve(count);
    serials_.reserve(count);
    skipped_.reserve(count);
    locator_.reserve(count);
    columns_.reserve(columns, count);
}

void CrowdStore::judge(std::uint32_t index) {
    ResidentSprite& sprite = arrays_.sprites[index];
    const bool is_live = sprite.has(ResidentSprite::occupied);
    const float radius = is_live ? tracks_.radius(sprite.track) : BoundingSphere::no_reach;
    const bool is_sound = radius >= 0 && is_finite(position(index)) && is_finite(arrays_.scales[index]) &&
                          is_finite(Vec2{rotation(index), z(index)});
    if (is_live && !is_sound) {
        skipped_.insert(index);
    } else {
        skipped_.erase(index);
    }
    const bool shows = is_sound && sprite.has(ResidentSprite::visible) && sprite.tint.a != 0;
    if (shows != sprite.has(ResidentSprite::drawable)) {
        sprite.flags ^= ResidentSprite::drawable;
        arrays_.sprites.unsent.insert(index);
    }
    reaches_[index] = shows ? reach_of(index) : BoundingSphere::no_reach;
}

template <class Change> HWY_FLATTEN void CrowdStore::edit(std::uint32_t index, Change change) {
    const ResidentSprite& record = arrays_.sprites[index];
    const auto count = [&](int way) {
        if (record.has(ResidentSprite::drawable)) {
            shown_ += way;
            shown_emitters_ += record.has(ResidentSprite::emits) ? way : 0;
            per_channel_blends_ += is_per_channel(record.blend()) ? way : 0;
        }
    };
    const Placement before = placement(index);
    count(-1);
    change();
    judge(index);
    count(1);
    if (record.has(ResidentSprite::emits)) {
        motions_.displaced().insert(index);
    }
    if (record.layer != before.layer) {
        while (layers_.size() < index_count()) {
            layers_.append(0);
        }
        layers_[index] = record.layer;
    }
    if (const Placement after = placement(index); !is_same_place(before, after)) {
        moves_.note({before, after.sphere}, index_count());
        locator_.moved(index);
        // Its sphere does not tell which lists hold it.
        moves_.note(unseen_.contains(index) ? Unlisted::positions : Unlisted::nothing);
    }
}

void CrowdStore::recheck(std::uint32_t index) {
    edit(index, [] {});
}

void CrowdStore::write_position(std::uint32_t index, Vec2 position) {
    if (unseen_.erase(index)) {
        arrays_.positions.unsent.insert(index);
        moves_.note(Unlisted::positions);
    }
    arrays_.positions.set(index, position);
}

void CrowdStore::write_rotation(std::uint32_t index, float rotation) {
    has_rotations_ = has_rotations_ || !same_bits(rotation, 0.0F);
    if (has_rotations_) {
        rotated_ += (rotation != 0 ? 1 : 0) - (arrays_.rotations[index] != 0 ? 1 : 0);
        arrays_.rotations.set(index, rotation);
    }
}

void CrowdStore::write_record(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    ResidentSprite& record = arrays_.sprites[index];
    constexpr int kept = ResidentSprite::drawable | ResidentSprite::moves | ResidentSprite::emits;
    const int flags = (record.flags & kept) | ResidentSprite::occupied |
                      (is_visible(sprite) ? ResidentSprite::visible : 0) |
                      (static_cast<int>(sprite.blend) & 3) << ResidentSprite::blend_shift;
    FieldWriter write;
    write(record.origin, Access::state(sprite.playback).origin);
    write(record.speed_thousandths, Access::state(sprite.playback).speed_thousandths);
    write(record.track, track);
    write(record.tint, sprite.tint);
    write(record.flash, sprite.flash);
    write(record.layer, sprite.layer);
    write(record.flags, with_clock_flags(flags, sprite.playback));
    if (write.differs()) {
        arrays_.sprites.unsent.insert(index);
    }
}

void CrowdStore::write_all_but_position(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    write_record(index, sprite, track);
    arrays_.scales.set(index, sprite.scale);
    write_rotation(index, sprite.rotation);
    layer_range_.include(sprite.layer);
}

void CrowdStore::append_free_index() {
    arrays_.sprites.append({});
    arrays_.positions.append({});
    arrays_.scales.append({});
    arrays_.rotations.append(0);
    reaches_.append(BoundingSphere::no_reach);
    if (layers_.size() > 0) {
        layers_.append(0);
    }
    columns_.resize(index_count());
    // A list of every index must gain this one, even if it shows nothing yet.
    moves_.note({{.index = static_cast<std::uint32_t>(index_count() - 1)}}, index_count());
}

SpriteId CrowdStore::claim_next_index() {
    const auto index = static_cast<std::uint32_t>(next_index());
    if (free_.empty()) {
        append_free_index();
    } else {
        std::pop_heap(free_.begin(), free_.end(), std::greater());
        free_.pop_back();
    }
    return Access::sprite_id(index, serials_.issue());
}

void CrowdStore::occupy(SpriteId id, const Sprite& sprite, std::uint32_t track, const Attributes& attributes) {
    const auto index = static_cast<std::uint32_t>(id.index());
    arrays_.sprites[index].serial = Access::serial(id);
    edit(index, [&] {
        drop_motion(index);
        write_position(index, sprite.position);
        write_all_but_position(index, sprite, track);
        if (columns_.in_use().any()) {
            columns_.set(index, attributes);
        }
    });
}

SpriteId CrowdStore::add(const Sprite& sprite, const Attributes& attributes) {
    const auto index = static_cast<std::uint32_t>(next_index());
    const std::uint32_t track = acquire_track(sprite, index);
    const SpriteId id = claim_next_index();
    occupy(id, sprite, track, attributes);
    return id;
}

void CrowdStore::vacate(std::uint32_t index) {
    arrays_.sprites[index].serial = 0;
    tracks_.release(arrays_.sprites[index].track);
    edit(index, [&] {
        arrays_.sprites[index].flags &= ~ResidentSprite::occupied & 0xFFFF;
        write_rotation(index, 0);
        drop_motion(index);
    });
}

void CrowdStore::add_guest(const Sprite& sprite, const Attributes& attributes) {
    const auto index = static_cast<std::uint32_t>(index_count());
    const std::uint32_t track = acquire_track(sprite, index);
    append_free_index();
    occupy(Access::sprite_id(index, 0), sprite, track, attributes);
}

void CrowdStore::remove_guests(std::size_t first) {
    for (auto index = static_cast<std::uint32_t>(first); index < index_count(); ++index) {
        // A list of every index must lose this one, even if it showed nothing.
        moves_.note({placement(index)}, index_count());
        vacate(index);
    }
    truncate(first);
    // With no sprites of its own, it forgets the guests' layers along with their copy.
    layer_range_ = first > 0 ? layer_range_ : KeyRange{};
}

void CrowdStore::truncate(std::size_t count) {
    for (ResidentRows* rows : arrays_.all()) {
        rows->truncate(count);
    }
    reaches_.resize(count);
    layers_.resize(std::min(count, layers_.size()));
    columns_.resize(count);
}

void CrowdStore::take_over(SpriteId id, const Sprite& sprite, std::uint32_t track) {
    tracks_.release(arrays_.sprites[id.index()].track);
    occupy(id, sprite, track, {});
}

HWY_FLATTEN bool CrowdStore::restyle(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    const ResidentSprite& record = arrays_.sprites[index];
    const bool keeps_its_place = record.has(ResidentSprite::drawable) && is_visible(sprite) && sprite.tint.a != 0 &&
                                 record.layer == sprite.layer && record.blend() == sprite.blend &&
                                 tracks_.radius(record.track) == tracks_.radius(track) &&
                                 same_bits(position(index), sprite.position) &&
                                 same_bits(arrays_.scales[index], sprite.scale) &&
                                 same_bits(rotation(index), sprite.rotation) && !unseen_.contains(index);
    if (keeps_its_place) {
        write_record(index, sprite, track);
    }
    return keeps_its_place;
}

void CrowdStore::set(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    tracks_.release(arrays_.sprites[index].track);
    if (!restyle(index, sprite, track)) {
        edit(index, [&] {
            write_position(index, sprite.position);
            write_all_but_position(index, sprite, track);
        });
    }
}

void CrowdStore::set_all_but_position(std::uint32_t index, const Sprite& sprite) {
    const std::uint32_t track = acquire_track(sprite, index);
    tracks_.release(arrays_.sprites[index].track);
    edit(index, [&] { write_all_but_position(index, sprite, track); });
}

void CrowdStore::set_position(std::uint32_t index, Vec2 position) {
    edit(index, [&] { write_position(index, position); });
}

void CrowdStore::set_scale(std::uint32_t index, Vec2 scale) {
    edit(index, [&] { arrays_.scales.set(index, scale); });
}

void CrowdStore::set_rotation(std::uint32_t index, float rotation) {
    edit(index, [&] { write_rotation(index, rotation); });
}

void CrowdStore::set_tint(std::uint32_t index, Color tint) {
    Color& stored = arrays_.sprites[index].tint;
    if ((tint.a == 0) != (stored.a == 0)) {
        edit(index, [&] { stored = tint; });
    } else if (std::exchange(stored, tint) != tint) {
        arrays_.sprites.unsent.insert(index);
    }
}

void CrowdStore::set_playback(std::uint32_t index, const Playback& playback) {
    ResidentSprite& record = arrays_.sprites[index];
    const std::uint32_t before = record.track;
    FieldWriter write;
    write(record.track, acquire_track({tracks_.key(before).sheet(), playback}, index));
    tracks_.release(before);
    write(record.origin, Access::state(playback).origin);
    write(record.speed_thousandths, Access::state(playback).speed_thousandths);
    write(record.flags, with_clock_flags(record.flags, playback));
    if (write.differs()) {
        arrays_.sprites.unsent.insert(index);
    }
    if (!same_bits(tracks_.radius(before), tracks_.radius(record.track))) {
        recheck(index);
    }
}

void CrowdStore::set_attributes(std::uint32_t index, const Attributes& attributes) {
    edit(index, [&] { columns_.set(index, attributes); });
}

void CrowdStore::drop_motion(std::uint32_t index) {
    if (has(index, ResidentSprite::moves)) {
        motions_.detach(index, *columns_.row<MotionColumn>(index));
        arrays_.sprites[index].flags &= ~(ResidentSprite::moves | ResidentSprite::emits) & 0xFFFF;
        arrays_.sprites.unsent.insert(index);
    }
}

void CrowdStore::set_motion(std::uint32_t index, CrowdMotions::Prepared motion) {
    edit(index, [&] {
        drop_motion(index);
        if (motion.moves()) {
            arrays_.sprites[index].flags |= ResidentSprite::moves;
            arrays_.sprites[index].flags |= motion.emits() ? ResidentSprite::emits : std::uint16_t{0};
            arrays_.sprites.unsent.insert(index);
            *columns_.rows_to_change<MotionColumn>(index, 1) = motion.first_texel();
            motions_.attach(index, std::move(motion), position(index));
        }
    });
}

void CrowdStore::steer_emitters(Time now) {
    if (last_drawn_ != now) {
        drawn_before_ = std::exchange(last_drawn_, now);
    }
    RowSet& displaced = motions_.displaced();
    displaced.for_each([&](std::uint32_t index) {
        motions_.steer(index, get(index), now, drawn_before_, history_);
        motions_.emitter(index).was_unseen = unseen_.contains(index);
        recheck(index);
    });
    displaced.clear();
}

void CrowdStore::sort_at(std::span<const std::uint32_t> indices, Time now) {
    for (const std::uint32_t index : indices) {
        const Vec2 at = motions_.record(*columns_.row<MotionColumn>(index))
                            .displacement_at(now)
                            .position_of(position(index), rotation(index));
        if (moves_.unlisted() < Unlisted::positions && !same_bits(sorting_point(index), sorting_point(index, at))) {
            moves_.note({placement(index), sphere(index)}, index_count());
        }
        motions_.set_sorted_at(index, at);
    }
}

void CrowdStore::clear() {
    for (std::size_t index = 0; index < index_count(); ++index) {
        if (const ResidentSprite& sprite = arrays_.sprites[index]; sprite.has(ResidentSprite::occupied)) {
            tracks_.release(sprite.track);
        }
    }
    truncate(0);
    free_.clear();
    serials_.retire_all();
    layer_range_ = {};
    motions_.clear();
    shown_ = shown_emitters_ = rotated_ = per_channel_blends_ = 0;
    has_rotations_ = false;
    skipped_.clear();
    unseen_.clear();
    moves_.note(Unlisted::anything);
    locator_.clear();
}

void CrowdStore::drop_z_if_unused() {
    if (!has_z()) {
        return;
    }
    for (std::size_t index = 0; index < index_count(); ++index) {
        if (z(index) != 0 && arrays_.sprites[index].has(ResidentSprite::occupied)) {
            return;
        }
    }
    columns_.drop(column_set<ZColumn>());
    // Free indices may have had one.
    moves_.note(Unlisted::positions);
}

void CrowdStore::refresh() {
    const TrackTable::Stripes stripes = tracks_.refresh();
    if (stripes.none()) {
        return;
    }
    for (std::size_t first = 0, stripe = 0; first < index_count(); first += TrackTable::stripe_rows, ++stripe) {
        const std::size_t end = std::min(first + TrackTable::stripe_rows, index_count());
        for (std::size_t index = stripes[stripe % stripes.size()] ? first : end; index < end; ++index) {
            if (const ResidentSprite& sprite = arrays_.sprites[index];
                sprite.has(ResidentSprite::occupied) && tracks_.was_resized(sprite.track)) {
                recheck(static_cast<std::uint32_t>(index));
            }
        }
    }
    tracks_.forget_resizing();
}

void CrowdStore::forget_moves() {
    moves_.clear();
    streamed_before_ = streamed_ > 0 ? std::exchange(streamed_, 0) : streamed_before_;
}

SpherePage CrowdStore::spheres_from(std::size_t first) const {
    return {static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(std::min(page_rows, index_count() - first)),
            &arrays_.positions[first],
            columns_.row<ZColumn>(first),
            &arrays_.scales[first],
            &reaches_[first]};
}

std::span<const std::uint32_t> CrowdStore::find(const WorldRegion& region) {
    return locator_.find(
        index_count(), [&](std::size_t first) { return spheres_from(first); }, region);
}

Sprite CrowdStore::get(std::size_t index) const {
    const ResidentSprite& stored = arrays_.sprites[index];
    const TrackKey& key = tracks_.key(stored.track);
    Sprite sprite{
        key.sheet(), {},           position(index), arrays_.scales[index], rotation(index),
        stored.tint, stored.flash, stored.layer,    stored.blend(),        stored.has(ResidentSprite::visible)};
    PlaybackState& playback = Access::state(sprite.playback);
    playback = key.playback();
    playback.origin = stored.origin;
    playback.speed_thousandths = stored.speed_thousandths;
    playback.flags |= static_cast<std::uint8_t>(stored.flags >> 8);
    return sprite;
}

Sprite CrowdStore::get(std::size_t index, Time now) const {
    const std::optional<MotionRecord> record = motion(index);
    return record ? record->displacement_at(now).applied_to(get(index)) : get(index);
}

BoundingSphere CrowdStore::sphere(std::size_t index, Time now) const {
    if (!has(index, ResidentSprite::moves) || has(index, ResidentSprite::emits) ||
        !has(index, ResidentSprite::drawable)) {
        return sphere(index);
    }
    const Sprite sprite = get(index, now);
    const float scale = BoundingSphere::larger_of(sprite.scale);
    return {{sprite.position.x, sprite.position.y, z(index)},
            sprite.visible && sprite.tint.a != 0 ? radius(index) * scale : BoundingSphere::no_reach,
            scale};
}

} // namespace flipbook::detail
