#include "render/crowd/crowd_store.hpp"
#include "base/serial_counter.hpp"
#include "render/crowd/kernels.hpp"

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
    const bool is_finite =
        std::isfinite(sprite.scale.x) && std::isfinite(sprite.scale.y) && std::isfinite(sprite.rotation);
    return static_cast<std::uint16_t>((sprite.visible ? ResidentStyle::visible : 0) |
                                      (sprite.visible && is_finite ? ResidentStyle::drawable : 0) |
                                      (static_cast<int>(sprite.blend) & 3) << ResidentStyle::blend_shift |
                                      ((playback & PlaybackState::paused) != 0 ? ResidentStyle::paused : 0) |
                                      (playback & ResidentStyle::playback_flags) << 8);
}

} // namespace

void CrowdStore::reserve(std::size_t count, ColumnSet columns) {
    records_.sprites.reserve(count);
    records_.styles.reserve(count);
    records_.positions.reserve(count);
    reaches_.reserve(count);
    serials_.reserve(count);
    free_.reserve(count);
    moves_.some.reserve(count);
    columns_.reserve(columns, count, index_count());
}

bool CrowdStore::is_broken(std::size_t index) const {
    const ResidentSprite& sprite = records_.sprites.rows[index];
    return !std::isfinite(sprite.scale.x) || !std::isfinite(sprite.scale.y) || !std::isfinite(sprite.rotation) ||
           std::isnan(tracks_.radius(sprite.track));
}

float CrowdStore::reach_of(std::size_t index) const {
    const ResidentSprite& sprite = records_.sprites.rows[index];
    if ((records_.styles.rows[index].flags & ResidentStyle::visible) == 0 || sprite.tint.a == 0 || is_broken(index)) {
        return BoundingSphere{}.reach;
    }
    return tracks_.radius(sprite.track) * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
}

BoundingSphere CrowdStore::count(std::size_t index, int way) {
    const BoundingSphere sphere = spheres()[index];
    if (serials_[index] == 0) {
        return sphere;
    }
    if (sphere.shows()) {
        shown_ += way;
        per_channel_blends_ += is_per_channel(records_.styles.rows[index].blend()) ? way : 0;
        rotated_ += records_.sprites.rows[index].rotation != 0 ? way : 0;
    } else {
        unplaced_ += sphere.is_placed() ? 0 : way;
        skipped_ += !sphere.is_placed() || is_broken(index) ? way : 0;
    }
    return sphere;
}

template <class Change> void CrowdStore::edit(std::uint32_t index, Change change) {
    const std::int16_t layer_before = layer(index);
    const float y_before = sorting_y(index);
    const BoundingSphere before = count(index, -1);
    change();
    if (const BoundingSphere after = count(index, 1);
        !same_bits(before, after) || layer_before != layer(index) || !same_bits(y_before, sorting_y(index))) {
        moves_.some.insert(index);
        ++moves_.count;
        locator_.moved(index, before, after);
    }
}

void CrowdStore::write(std::uint32_t index, const Sprite& sprite, std::uint32_t track) {
    const PlaybackState& playback = Access::state(sprite.playback);
    records_.sprites.set(
        index, {playback.origin, playback.speed_thousandths, track, sprite.scale, sprite.rotation, sprite.tint});
    records_.styles.set(index, {sprite.flash, sprite.layer, flags_of(sprite)});
    records_.positions.set(index, sprite.position);
    reaches_[index] = reach_of(index);
    layers_.include(sprite.layer);
    note_scale(index);
}

void CrowdStore::note_scale(std::size_t index) {
    if (const Vec2 scale = records_.sprites.rows[index].scale; reaches_[index] >= 0) {
        largest_scale_ = std::max({largest_scale_, std::abs(scale.x), std::abs(scale.y)});
    }
}

SpriteId CrowdStore::add(const Sprite& sprite, const Attributes& attributes) {
    const std::uint32_t track = tracks_.acquire(TrackKey::of(sprite));
    const auto index = static_cast<std::uint32_t>(next_index());
    if (free_.empty()) {
        records_.sprites.append({});
        records_.styles.append({});
        records_.positions.append({});
        reaches_.push_back(BoundingSphere{}.reach);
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
        columns_.set(index, attributes);
    });
    return id_at(index);
}

void CrowdStore::set(std::uint32_t index, const Sprite& sprite) {
    const std::uint32_t before = records_.sprites.rows[index].track;
    const TrackKey key = TrackKey::of(sprite);
    const std::uint32_t track = key == tracks_.key(before) ? before : tracks_.acquire(key);
    edit(index, [&] { write(index, sprite, track); });
    if (track != before) {
        tracks_.release(before);
    }
}

void CrowdStore::set_attributes(std::uint32_t index, const Attributes& attributes) {
    edit(index, [&] { columns_.set(index, attributes); });
}

void CrowdStore::remove(std::uint32_t index) {
    edit(index, [&] {
        serials_[index] = 0;
        records_.styles.set(index, {});
        reaches_[index] = BoundingSphere{}.reach;
    });
    tracks_.release(records_.sprites.rows[index].track);
    free_.push_back(index);
    std::push_heap(free_.begin(), free_.end(), std::greater());
}

void CrowdStore::clear() {
    for (std::size_t index = 0; index < index_count(); ++index) {
        if (serials_[index] != 0) {
            tracks_.release(records_.sprites.rows[index].track);
        }
    }
    records_.sprites.clear();
    records_.styles.clear();
    records_.positions.clear();
    largest_scale_ = 0;
    reaches_.clear();
    serials_.clear();
    free_.clear();
    layers_ = {};
    shown_ = skipped_ = rotated_ = per_channel_blends_ = unplaced_ = 0;
    forget_moves();
    moves_.cleared = true;
    locator_ = {};
}

void CrowdStore::note_wholesale_move(bool all_finite) {
    must_recount_ = must_recount_ || !all_finite || unplaced_ > 0;
    moves_.all = true;
    locator_.all_moved();
}

bool CrowdStore::is_wholesale(std::size_t count) const {
    return count * wholesale_share > index_count();
}

void CrowdStore::set_positions(const StridedFloats& pairs, std::size_t first, Vec2* staged) {
    MirroredArray<Vec2>& positions = records_.positions;
    if (is_wholesale(pairs.count)) {
        note_wholesale_move(copy_rows(pairs, positions.rows.data() + first, staged));
        positions.unsent.insert_range(first, staged != nullptr ? 0 : pairs.count);
        return;
    }
    for (std::size_t i = 0; i < pairs.count; ++i) {
        edit(static_cast<std::uint32_t>(first + i), [&] { positions.set(first + i, row_at<Vec2>(pairs, i)); });
    }
}

void CrowdStore::set_z_values(const StridedFloats& values, std::size_t first) {
    if (is_wholesale(values.count)) {
        note_wholesale_move(copy_rows<float>(values, columns_.rows_to_change<ZColumn>(first, values.count), nullptr));
        return;
    }
    for (std::size_t i = 0; i < values.count; ++i) {
        set_attributes(static_cast<std::uint32_t>(first + i), {row_at<float>(values, i), attributes(first + i).extras});
    }
}

void CrowdStore::drop_z_if_unused() {
    const std::span<const float> z = spheres().z;
    for (std::size_t index = 0; index < z.size(); ++index) {
        if (z[index] != 0 && serials_[index] != 0) {
            return;
        }
    }
    if (has_z()) {
        columns_.drop(column_set<ZColumn>());
        // Free indices may have had one.
        moves_.all = true;
        locator_ = {};
    }
}

void CrowdStore::refresh() {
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
        shown_ = skipped_ = rotated_ = per_channel_blends_ = unplaced_ = 0;
        for (std::size_t index = 0; index < index_count(); ++index) {
            count(index, 1);
        }
    }
}

void CrowdStore::forget_moves() {
    moves_.some.clear();
    moves_.count = 0;
    moves_.all = moves_.cleared = false;
}

bool CrowdStore::contains(SpriteId id) const {
    return id.index() < index_count() && Access::serial(id) != 0 && serials_[id.index()] == Access::serial(id);
}

Sprite CrowdStore::get(std::size_t index) const {
    const ResidentSprite& stored = records_.sprites.rows[index];
    const ResidentStyle& rest = records_.styles.rows[index];
    const auto has = [&](std::uint16_t flag) { return (rest.flags & flag) != 0; };
    const TrackKey& key = tracks_.key(stored.track);
    Sprite sprite{key.sheet,
                  {},
                  records_.positions.rows[index],
                  stored.scale,
                  stored.rotation,
                  stored.tint,
                  rest.flash,
                  rest.layer,
                  rest.blend(),
                  has(ResidentStyle::visible)};
    PlaybackState& playback = Access::state(sprite.playback);
    playback = key.playback;
    playback.origin = stored.origin;
    playback.speed_thousandths = stored.speed_thousandths;
    playback.flags |= static_cast<std::uint8_t>(rest.flags >> 8);
    return sprite;
}

} // namespace flipbook::detail
