#include "render/crowd/crowd_store.hpp"
#include "base/serial_counter.hpp"

#include <functional>

namespace flipbook::detail {
namespace {

bool is_finite(Vec2 pair) {
    return std::isfinite(pair.x) && std::isfinite(pair.y);
}

/// It leaves the track.
void write_clock(const Playback& given, ResidentSprite& record) {
    const PlaybackState& playback = Access::state(given);
    record.origin = playback.origin;
    record.speed_thousandths = playback.speed_thousandths;
    record.flags = static_cast<std::uint16_t>(
        (record.flags & 0xFF & ~ResidentSprite::paused) | (playback.flags & ResidentSprite::playback_flags) << 8 |
        ((playback.flags & PlaybackState::paused) != 0 ? ResidentSprite::paused : 0));
}

/// It leaves the radius, and clears `drawable`.
void write_record(const Sprite& sprite, std::uint32_t track, ResidentSprite& record) {
    record.track = track;
    record.tint = sprite.tint;
    record.flash = sprite.flash;
    record.layer = sprite.layer;
    record.flags =
        static_cast<std::uint16_t>(ResidentSprite::occupied | (is_visible(sprite) ? ResidentSprite::visible : 0) |
                                   (static_cast<int>(sprite.blend) & 3) << ResidentSprite::blend_shift);
    write_clock(sprite.playback, record);
}

} // namespace

void CrowdStore::reserve(std::size_t count, ColumnSet columns) {
    for (ResidentRows* rows : arrays_.all()) {
        rows->reserve(count);
    }
    radii_.reserve(count);
    layers_.reserve(count);
    serials_.reserve(count);
    free_.reserve(count);
    skipped_.reserve(count);
    locator_.reserve(count);
    columns_.reserve(columns, count);
}

std::uint32_t CrowdStore::next_serial() {
    // Shared by all crowds, so that one's id is stale in another. Sheets count apart: sprites come and go far faster.
    static SerialCounter counter;
    // Drawing from it waits for every write that is under way.
    constexpr std::uint32_t drawn_at_once = 64;
    if (spare_serials_.count == 0) {
        spare_serials_ = {counter.next(drawn_at_once), drawn_at_once};
    }
    --spare_serials_.count;
    return spare_serials_.first++;
}

float CrowdStore::judge(std::uint32_t index, ResidentSprite& sprite) {
    const bool is_live = sprite.has(ResidentSprite::occupied);
    const float radius = sprite.radius = is_live ? tracks_.radius(sprite.track) : BoundingSphere::no_radius;
    const bool is_sound = radius >= 0 && is_finite(position(index)) && is_finite(arrays_.scales[index]) &&
                          is_finite({rotation(index), z(index)});
    if (is_live && !is_sound) {
        skipped_.insert(index);
    } else {
        skipped_.erase(index);
    }
    const bool shows = is_sound && sprite.has(ResidentSprite::visible) && sprite.tint.a != 0;
    sprite.flags =
        static_cast<std::uint16_t>((sprite.flags & ~ResidentSprite::drawable) | (shows ? ResidentSprite::drawable : 0));
    return shows ? radius : BoundingSphere::no_radius;
}

template <class Change> HWY_FLATTEN void CrowdStore::edit(std::uint32_t index, Change change) {
    const auto count = [&](const ResidentSprite& sprite, int way) {
        if (sprite.has(ResidentSprite::drawable)) {
            shown_ += way;
            per_channel_blends_ += is_per_channel(sprite.blend()) ? way : 0;
        }
    };
    const Placement before = placement(index);
    ResidentSprite record = arrays_.sprites[index];
    count(record, -1);
    change(record);
    if (const float radius = judge(index, record); !same_bits(radius, before.sphere.radius)) {
        radii_[index] = radius;
    }
    count(record, 1);
    arrays_.sprites.set(index, record);
    if (record.layer != before.layer) {
        layers_[index] = record.layer;
    }
    if (!same_bits(before, placement(index))) {
        moves_.note(before, index_count());
        locator_.moved(index);
    }
}

void CrowdStore::recheck(std::uint32_t index) {
    edit(index, [](ResidentSprite& /*record*/) {});
}

void CrowdStore::write_position(std::uint32_t index, Vec2 position) {
    if (unseen_.erase(index)) {
        arrays_.positions.unsent.insert(index);
        moves_.note(Moves::positions);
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

void CrowdStore::write_all_but_position(std::uint32_t index, const Sprite& sprite, std::uint32_t track,
                                        ResidentSprite& record) {
    write_record(sprite, track, record);
    arrays_.scales.set(index, sprite.scale);
    write_rotation(index, sprite.rotation);
    layer_range_.include(sprite.layer);
}

void CrowdStore::append_free_index() {
    arrays_.sprites.append({});
    arrays_.positions.append({});
    arrays_.scales.append({});
    arrays_.rotations.append(0);
    radii_.append(BoundingSphere::no_radius);
    layers_.append(0);
    serials_.append(0);
    columns_.resize(index_count());
    // A list of every index must gain this one, even if it shows nothing yet.
    moves_.note(Placement{.index = static_cast<std::uint32_t>(index_count() - 1)}, index_count());
}

SpriteId CrowdStore::claim_next_index() {
    const auto index = static_cast<std::uint32_t>(next_index());
    if (free_.empty()) {
        append_free_index();
    } else {
        std::pop_heap(free_.begin(), free_.end(), std::greater());
        free_.pop_back();
    }
    const std::uint32_t serial = serials_[index] = next_serial();
    return Access::sprite_id(index, serial);
}

void CrowdStore::occupy(std::uint32_t index, const Sprite& sprite, std::uint32_t track, const Attributes& attributes) {
    edit(index, [&](ResidentSprite& record) {
        write_position(index, sprite.position);
        write_all_but_position(index, sprite, track, record);
        if (columns_.in_use().any()) {
            columns_.set(index, attributes);
        }
    });
}

SpriteId CrowdStore::add(const Sprite& sprite, const Attributes& attributes) {
    const auto index = static_cast<std::uint32_t>(next_index());
    const std::uint32_t track = acquire_track(sprite, index);
    const SpriteId id = claim_next_index();
    occupy(index, sprite, track, attributes);
    return id;
}

void CrowdStore::give_up_index(std::uint32_t index) {
    serials_[index] = 0;
    free_.push_back(index);
    std::push_heap(free_.begin(), free_.end(), std::greater());
}

void CrowdStore::vacate(std::uint32_t index) {
    tracks_.release(arrays_.sprites[index].track);
    edit(index, [&](ResidentSprite& record) {
        record.flags &= ~ResidentSprite::occupied & 0xFFFF;
        write_rotation(index, 0);
    });
}

void CrowdStore::add_guest(const Sprite& sprite, const Attributes& attributes) {
    const auto index = static_cast<std::uint32_t>(index_count());
    const std::uint32_t track = acquire_track(sprite, index);
    append_free_index();
    occupy(index, sprite, track, attributes);
}

void CrowdStore::remove_guests(std::size_t first) {
    for (auto index = static_cast<std::uint32_t>(first); index < index_count(); ++index) {
        // A list of every index must lose this one, even if it showed nothing.
        moves_.note(placement(index), index_count());
        vacate(index);
    }
    truncate(first);
}

void CrowdStore::truncate(std::size_t count) {
    for (ResidentRows* rows : arrays_.all()) {
        rows->truncate(count);
    }
    radii_.resize(count);
    layers_.resize(count);
    serials_.resize(count);
    columns_.resize(count);
}

void CrowdStore::take_over(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    tracks_.release(arrays_.sprites[index].track);
    occupy(index, sprite, track, {});
}

HWY_FLATTEN bool CrowdStore::restyle(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    ResidentSprite record = arrays_.sprites[index];
    const bool keeps_its_place =
        record.has(ResidentSprite::drawable) && is_visible(sprite) && sprite.tint.a != 0 &&
        record.layer == sprite.layer && record.blend() == sprite.blend && record.radius == tracks_.radius(track) &&
        same_bits(position(index), sprite.position) && same_bits(arrays_.scales[index], sprite.scale) &&
        same_bits(rotation(index), sprite.rotation) && !unseen_.contains(index);
    if (keeps_its_place) {
        write_record(sprite, track, record);
        record.flags |= ResidentSprite::drawable;
        arrays_.sprites.set(index, record);
    }
    return keeps_its_place;
}

void CrowdStore::set(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    tracks_.release(arrays_.sprites[index].track);
    if (!restyle(index, sprite, track)) {
        edit(index, [&](ResidentSprite& record) {
            write_position(index, sprite.position);
            write_all_but_position(index, sprite, track, record);
        });
    }
}

void CrowdStore::set_all_but_position(std::uint32_t index, const Sprite& sprite) {
    const std::uint32_t track = acquire_track(sprite, index);
    tracks_.release(arrays_.sprites[index].track);
    edit(index, [&](ResidentSprite& record) { write_all_but_position(index, sprite, track, record); });
}

void CrowdStore::set_position(std::uint32_t index, Vec2 position) {
    edit(index, [&](ResidentSprite& /*record*/) { write_position(index, position); });
}

void CrowdStore::set_scale(std::uint32_t index, Vec2 scale) {
    edit(index, [&](ResidentSprite& /*record*/) { arrays_.scales.set(index, scale); });
}

void CrowdStore::set_rotation(std::uint32_t index, float rotation) {
    edit(index, [&](ResidentSprite& /*record*/) { write_rotation(index, rotation); });
}

void CrowdStore::set_tint(std::uint32_t index, Color tint) {
    Color& stored = arrays_.sprites[index].tint;
    if ((tint.a == 0) != (stored.a == 0)) {
        edit(index, [&](ResidentSprite& record) { record.tint = tint; });
    } else if (std::exchange(stored, tint) != tint) {
        arrays_.sprites.unsent.insert(index);
    }
}

void CrowdStore::set_playback(std::uint32_t index, const Playback& playback) {
    ResidentSprite record = arrays_.sprites[index];
    const std::uint32_t before = record.track;
    record.track = acquire_track({tracks_.key(before).sheet(), playback}, index);
    tracks_.release(before);
    write_clock(playback, record);
    arrays_.sprites.set(index, record);
    if (!same_bits(record.radius, tracks_.radius(record.track))) {
        recheck(index);
    }
}

void CrowdStore::set_attributes(std::uint32_t index, const Attributes& attributes) {
    edit(index, [&](ResidentSprite& /*record*/) { columns_.set(index, attributes); });
}

void CrowdStore::clear() {
    for (std::size_t index = 0; index < index_count(); ++index) {
        if (const ResidentSprite& sprite = arrays_.sprites[index]; sprite.has(ResidentSprite::occupied)) {
            tracks_.release(sprite.track);
        }
    }
    truncate(0);
    free_.clear();
    layer_range_ = {};
    shown_ = rotated_ = per_channel_blends_ = 0;
    has_rotations_ = false;
    skipped_.clear();
    unseen_.clear();
    moves_.note(Moves::anything);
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
    moves_.note(Moves::positions);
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
            &radii_[first]};
}

std::span<const std::uint32_t> CrowdStore::find(const Region& region) {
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

} // namespace flipbook::detail
