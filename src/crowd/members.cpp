#include "crowd/members.hpp"
#include "base/serial_counter.hpp"
#include "crowd/kernels.hpp"

#include <functional>

namespace flipbook::detail {
namespace {

/// Streaming to fewer than one in this many sprites counts as moving each, which keeps the index and the list.
constexpr std::size_t wholesale_share = 16;

/// Shared by all crowds, so that one's id is stale in another. Sheets count apart: sprites come and go far faster.
std::uint32_t next_sprite_serial() {
    static SerialCounter counter;
    return counter.next();
}

template <class Row> Row row_at(const StridedFloats& from, std::size_t index) {
    std::array<std::byte, sizeof(Row)> bytes;
    std::memcpy(bytes.data(), reinterpret_cast<const std::byte*>(from.data) + index * from.stride, sizeof(Row));
    return std::bit_cast<Row>(bytes);
}

/// As `copy_floats`.
template <class Row> bool copy_rows(const StridedFloats& from, Row* to, Row* also_to) {
    const auto copy = [&](const void* rows, std::size_t first, std::size_t count) {
        return copy_floats(static_cast<const float*>(rows), count * (sizeof(Row) / sizeof(std::uint32_t)),
                           reinterpret_cast<float*>(to + first),
                           also_to != nullptr ? reinterpret_cast<float*>(also_to + first) : nullptr);
    };
    if (from.stride == sizeof(Row)) {
        return copy(from.data, 0, from.count);
    }
    bool finite = true;
    std::array<Row, 2048> gathered;
    for (std::size_t first = 0; first < from.count; first += gathered.size()) {
        const std::size_t count = std::min(gathered.size(), from.count - first);
        for (std::size_t i = 0; i < count; ++i) {
            gathered[i] = row_at<Row>(from, first + i);
        }
        finite &= copy(gathered.data(), first, count);
    }
    return finite;
}

std::uint16_t flags_of(const Sprite& sprite) {
    const std::uint8_t playback = Access::state(sprite.playback).flags;
    return static_cast<std::uint16_t>((sprite.visible ? ResidentRest::visible : 0) |
                                      (static_cast<int>(sprite.blend) & 3) << ResidentRest::blend_shift |
                                      ((playback & PlaybackState::paused) != 0 ? ResidentRest::paused : 0) |
                                      (playback & ResidentRest::playback_flags) << 8);
}

} // namespace

void Members::reserve(std::size_t count) {
    columns_.sprites.reserve(count);
    columns_.rests.reserve(count);
    columns_.positions.reserve(count);
    columns_.z.reserve(has_z_ ? count : 0);
    columns_.extras.reserve(has_extras_ ? count : 0);
    reaches_.reserve(count);
    serials_.reserve(count);
    free_.reserve(count);
    moves_.some.reserve(count);
}

void Members::add_z_column() {
    columns_.z.reserve(serials_.capacity());
    columns_.z.rows.resize(index_count());
    columns_.z.unsent.insert_range(0, index_count());
    has_z_ = true;
}

void Members::add_extras_column() {
    columns_.extras.reserve(serials_.capacity());
    columns_.extras.rows.resize(index_count());
    columns_.extras.unsent.insert_range(0, index_count());
    has_extras_ = true;
}

bool Members::is_broken(std::size_t index) const {
    const ResidentSprite& sprite = columns_.sprites.rows[index];
    return !std::isfinite(sprite.scale.x) || !std::isfinite(sprite.scale.y) || !std::isfinite(sprite.rotation) ||
           std::isnan(tracks_.radius(sprite.track));
}

float Members::reach_of(std::size_t index) const {
    const ResidentSprite& sprite = columns_.sprites.rows[index];
    if ((columns_.rests.rows[index].flags & ResidentRest::visible) == 0 || sprite.tint.a == 0 || is_broken(index)) {
        return Spot{}.reach;
    }
    return tracks_.radius(sprite.track) * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
}

void Members::count(std::size_t index, int way) {
    if (serials_[index] != 0) {
        const Spot spot = spots()[index];
        shown_ += spot.shows() ? way : 0;
        by_channel_ += spot.shows() && blends_by_channel(columns_.rests.rows[index].blend()) ? way : 0;
        unplaced_ += spot.is_placed() ? 0 : way;
        skipped_ += !spot.is_placed() || (!spot.shows() && is_broken(index)) ? way : 0;
    }
}

template <class Change> void Members::edit(std::uint32_t index, Change change) {
    const Spot before = spots()[index];
    const std::int16_t layer_before = layer(index);
    count(index, -1);
    change();
    count(index, 1);
    if (const Spot after = spots()[index]; !same_bits(before, after) || layer_before != layer(index)) {
        moves_.some.insert(index);
        ++moves_.count;
        locator_.moved(index, before, after);
    }
}

void Members::write(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    const PlaybackState& playback = Access::state(sprite.playback);
    columns_.sprites.set(
        index, {playback.origin, playback.speed_thousandths, track, sprite.scale, sprite.rotation, sprite.tint});
    columns_.rests.set(index, {sprite.flash, sprite.layer, flags_of(sprite)});
    columns_.positions.set(index, sprite.position);
    reaches_[index] = reach_of(index);
    layers_.include(sprite.layer);
    note_scale(index);
}

void Members::note_scale(std::size_t index) {
    if (const Vec2 scale = columns_.sprites.rows[index].scale; reaches_[index] >= 0) {
        largest_scale_ = std::max({largest_scale_, std::abs(scale.x), std::abs(scale.y)});
    }
}

SpriteId Members::add(const Sprite& sprite, float z) {
    const std::uint32_t track = tracks_.acquire(TrackKey::of(sprite));
    const auto index = static_cast<std::uint32_t>(next_index());
    if (free_.empty()) {
        columns_.sprites.append({});
        columns_.rests.append({});
        columns_.positions.append({});
        if (has_z_) {
            columns_.z.append(0);
        }
        if (has_extras_) {
            columns_.extras.append({});
        }
        reaches_.push_back(Spot{}.reach);
        serials_.push_back(0);
        // A list of every index must gain this one, even if it shows nothing yet.
        moves_.some.insert(index);
    } else {
        std::pop_heap(free_.begin(), free_.end(), std::greater());
        free_.pop_back();
    }
    edit(index, [&] {
        serials_[index] = next_sprite_serial();
        write(index, sprite, track);
        if (has_z_) {
            columns_.z.set(index, z);
        }
    });
    return id_at(index);
}

void Members::set(std::uint32_t index, const Sprite& sprite) {
    const std::uint32_t before = columns_.sprites.rows[index].track;
    const TrackKey key = TrackKey::of(sprite);
    const std::uint32_t track = key == tracks_.key(before) ? before : tracks_.acquire(key);
    edit(index, [&] { write(index, sprite, track); });
    if (track != before) {
        tracks_.release(before);
    }
}

void Members::set_z(std::uint32_t index, float z) {
    if (has_z_) {
        edit(index, [&] { columns_.z.set(index, z); });
    }
}

void Members::set_extras(std::uint32_t index, const SpriteExtras& extras) {
    const Vec3 before = sorting_point(index);
    columns_.extras.set(index, record_of(extras));
    if (!same_bits(before, sorting_point(index))) {
        moves_.some.insert(index);
        ++moves_.count;
    }
}

void Members::remove(std::uint32_t index) {
    if (has_extras_) {
        set_extras(index, {});
    }
    edit(index, [&] {
        serials_[index] = 0;
        columns_.rests.set(index, {});
        reaches_[index] = Spot{}.reach;
    });
    tracks_.release(columns_.sprites.rows[index].track);
    free_.push_back(index);
    std::push_heap(free_.begin(), free_.end(), std::greater());
}

void Members::clear() {
    for (std::size_t index = 0; index < index_count(); ++index) {
        if (serials_[index] != 0) {
            tracks_.release(columns_.sprites.rows[index].track);
        }
    }
    columns_.sprites.clear();
    columns_.rests.clear();
    columns_.positions.clear();
    columns_.z.clear();
    columns_.extras.clear();
    largest_scale_ = 0;
    reaches_.clear();
    serials_.clear();
    free_.clear();
    layers_ = {};
    shown_ = skipped_ = by_channel_ = unplaced_ = 0;
    forget_moves();
    moves_.cleared = true;
    locator_ = {};
}

template <class Row>
void Members::stream(Column<Row>& column, const StridedFloats& from, std::size_t first, Row* staged) {
    if (!is_wholesale(from.count)) {
        for (std::size_t i = 0; i < from.count; ++i) {
            edit(static_cast<std::uint32_t>(first + i), [&] { column.set(first + i, row_at<Row>(from, i)); });
        }
        return;
    }
    const bool finite = copy_rows(from, column.rows.data() + first, staged);
    column.unsent.insert_range(first, staged != nullptr ? 0 : from.count);
    must_recount_ = must_recount_ || !finite || unplaced_ > 0;
    moves_.all = true;
    locator_.all_moved();
}

bool Members::is_wholesale(std::size_t count) const {
    return count * wholesale_share > index_count();
}

void Members::set_positions(const StridedFloats& pairs, std::size_t first, Vec2* staged) {
    stream(columns_.positions, pairs, first, staged);
}

void Members::set_z_values(const StridedFloats& values, std::size_t first) {
    stream<float>(columns_.z, values, first, nullptr);
}

void Members::refresh() {
    if (tracks_.refresh()) {
        for (std::size_t index = 0; index < index_count(); ++index) {
            reaches_[index] = reach_of(index);
            note_scale(index);
        }
        must_recount_ = true;
        moves_.all = true;
        locator_ = {};
    }
    if (std::exchange(must_recount_, false)) {
        shown_ = skipped_ = by_channel_ = unplaced_ = 0;
        for (std::size_t index = 0; index < index_count(); ++index) {
            count(index, 1);
        }
    }
}

void Members::forget_moves() {
    moves_.some.clear();
    moves_.count = 0;
    moves_.all = moves_.cleared = false;
}

bool Members::contains(SpriteId id) const {
    return id.index() < index_count() && Access::serial(id) != 0 && serials_[id.index()] == Access::serial(id);
}

Sprite Members::get(std::size_t index) const {
    const ResidentSprite& stored = columns_.sprites.rows[index];
    const ResidentRest& rest = columns_.rests.rows[index];
    const auto has = [&](std::uint16_t flag) { return (rest.flags & flag) != 0; };
    const TrackKey& key = tracks_.key(stored.track);
    Sprite sprite{key.sheet,
                  {},
                  columns_.positions.rows[index],
                  stored.scale,
                  stored.rotation,
                  stored.tint,
                  rest.flash,
                  rest.layer,
                  rest.blend(),
                  has(ResidentRest::visible)};
    PlaybackState& playback = Access::state(sprite.playback);
    playback = key.playback;
    playback.origin = stored.origin;
    playback.speed_thousandths = stored.speed_thousandths;
    playback.flags |= static_cast<std::uint8_t>(rest.flags >> 8);
    return sprite;
}

} // namespace flipbook::detail
