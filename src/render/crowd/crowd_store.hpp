#pragma once

#include "render/crowd/crowd_columns.hpp"
#include "render/crowd/crowd_motions.hpp"
#include "render/crowd/live_serials.hpp"
#include "render/crowd/locator.hpp"
#include "render/crowd/moves.hpp"
#include "render/crowd/track_table.hpp"
#include "render/sorter.hpp"
#include "render/variants.hpp"

#include <flipbook/crowd.hpp>
#include <functional>
#include <hwy/cache_control.h>

namespace flipbook::detail {

/// Values in a host's own array, for a crowd's indices from `first` on.
template <class Value> struct Strided {
    const void* data = nullptr;
    std::size_t count = 0;
    /// In bytes.
    std::size_t stride = sizeof(Value);
    std::size_t first = 0;

    [[nodiscard]] const std::byte* bytes_for(std::size_t index) const {
        return static_cast<const std::byte*>(data) + (index - first) * stride;
    }
    [[nodiscard]] Value value_for(std::size_t index) const {
        std::array<std::byte, sizeof(Value)> bytes;
        std::memcpy(bytes.data(), bytes_for(index), sizeof(Value));
        return std::bit_cast<Value>(bytes);
    }
    [[nodiscard]] TableRange indices() const { return range_of(first, count); }
};

/// A crowd's sprites, as the arrays that the GPU has a copy of. It makes no GL call.
class CrowdStore {
public:
    /// What every sprite has.
    struct Arrays {
        ResidentArray<ResidentSprite> sprites;
        ResidentArray<Vec2> positions;
        ResidentArray<Vec2> scales;
        ResidentArray<float> rotations;

        [[nodiscard]] std::array<ResidentRows*, 4> all() { return {&sprites, &positions, &scales, &rotations}; }
    };

    CrowdStore(const SheetStore& sheets, std::size_t most_texels)
        : tracks_(sheets, most_texels), motions_(most_texels) {}

    /// From now on sprites may use those columns too.
    void reserve(std::size_t count, ColumnSet columns);

    /// A sprite is added in three steps, of which only the first can fail. There must be room for `next_index()`, and
    /// for the attributes.
    std::uint32_t acquire_track(const Sprite& sprite, std::size_t index) {
        return tracks_.acquire(TrackKey::of(sprite), index);
    }
    SpriteId claim_next_index();
    void occupy(SpriteId id, const Sprite& sprite, std::uint32_t track, const Attributes& attributes);
    SpriteId add(const Sprite& sprite, const Attributes& attributes);
    /// For a new sprite at an index that was given up, and not vacated.
    void take_over(SpriteId id, const Sprite& sprite, std::uint32_t track);
    /// A sprite is removed in two. The first makes its index free.
    void give_up(SpriteId id) {
        serials_.retire(Access::serial(id));
        free_.push_back(static_cast<std::uint32_t>(id.index()));
        std::push_heap(free_.begin(), free_.end(), std::greater());
    }
    void vacate(std::uint32_t index);
    /// A guest takes the index after the highest, and has no id. It must leave before anything else changes.
    void add_guest(const Sprite& sprite, const Attributes& attributes);
    void remove_guests(std::size_t first);
    /// `track` is from `acquire_track`.
    void set(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    void set_all_but_position(std::uint32_t index, const Sprite& sprite);
    void set_position(std::uint32_t index, Vec2 position);
    void set_scale(std::uint32_t index, Vec2 scale);
    void set_rotation(std::uint32_t index, float rotation);
    void set_tint(std::uint32_t index, Color tint);
    void set_playback(std::uint32_t index, const Playback& playback);
    void set_attributes(std::uint32_t index, const Attributes& attributes);
    void clear();
    /// Follows the sheets that were replaced or released.
    void refresh();
    void drop_z_if_unused();

    // These are in crowd_streaming.cpp. The values must end by `index_count()`.

    /// Whether so many are better copied at once than set one by one. Only then may they be staged.
    [[nodiscard]] bool is_wholesale(std::size_t count) const;
    /// If `staged` is given, they are written there too, as `copy_floats` does, and count as sent.
    void set_positions(const Strided<Vec2>& values, Vec2* staged = nullptr);
    void set_scales(const Strided<Vec2>& values, Vec2* staged = nullptr);
    void set_rotations(const Strided<float>& values, float* staged = nullptr);
    void set_z_values(const Strided<float>& values);
    void set_tints(const Strided<Color>& values);
    void set_playbacks(const Strided<Playback>& values);
    /// The GPU has newer positions for these than the store has.
    void lose_sight_of(TableRange indices);
    /// Takes the GPU's positions for those of these that are `unseen`.
    void regain_sight_of(const Strided<Vec2>& values);
    [[nodiscard]] const RowSet& unseen() const { return unseen_; }
    /// For a new context. The unseen sprites go back to where they were last seen.
    void mark_all_unsent();

    /// In place of any that it has. The `MotionColumn` must be in use, unless the motion is still.
    void set_motion(std::uint32_t index, CrowdMotions::Prepared motion);
    /// Each draw calls this. It adds to the trails of the emitters that were moved since the last.
    void steer_emitters(Time now);
    /// Nothing before the first draw.
    [[nodiscard]] std::optional<Time> last_drawn() const { return last_drawn_; }
    /// As `Crowd::set_history`.
    [[nodiscard]] Time history() const { return history_; }
    void set_history(Time history) { history_ = history; }
    /// Makes these travellers count as being where they are at that time, for sorting.
    void sort_at(std::span<const std::uint32_t> indices, Time now);
    /// Nothing if it has no motion.
    [[nodiscard]] std::optional<MotionRecord> motion(std::size_t index) const {
        return has(index, ResidentSprite::moves) ? std::optional(motions_.record(*columns_.row<MotionColumn>(index)))
                                                 : std::nullopt;
    }
    /// After its motion.
    [[nodiscard]] Sprite get(std::size_t index, Time now) const;
    /// The same for its sphere, which otherwise holds all of its way. An emitter's holds its particles either way.
    [[nodiscard]] BoundingSphere sphere(std::size_t index, Time now) const;
    [[nodiscard]] CrowdMotions& motions() { return motions_; }
    [[nodiscard]] const CrowdMotions& motions() const { return motions_; }

    /// Free indices count too.
    [[nodiscard]] std::size_t index_count() const { return reaches_.size(); }
    [[nodiscard]] std::size_t next_index() const { return free_.empty() ? index_count() : free_.front(); }
    [[nodiscard]] std::size_t size() const { return index_count() - free_.size(); }
    [[nodiscard]] std::size_t shown_count() const { return shown_; }
    /// Of those.
    [[nodiscard]] std::size_t shown_emitter_count() const { return shown_emitters_; }
    [[nodiscard]] std::size_t skipped_count() const { return skipped_.size(); }
    [[nodiscard]] bool has_z() const { return columns_.in_use()[column_index<ZColumn>()]; }
    /// Whether every sprite is sorted by its own position.
    [[nodiscard]] bool sorts_by_positions() const {
        return !columns_.in_use()[column_index<SortYColumn>()] && motions_.travellers().empty();
    }
    [[nodiscard]] SpriteFeatures features() const {
        return {rotated_ > 0 || motions_.any_turns(),
                per_channel_blends_ > 0,
                columns_.in_use(),
                {},
                motions_.has_had_emitters()};
    }
    /// It may hold layers that are no longer used.
    [[nodiscard]] KeyRange layer_range() const { return layer_range_; }
    /// Only while that range varies.
    [[nodiscard]] const PagedArray<std::int16_t>& layers() const { return layers_; }

    [[nodiscard]] bool contains(SpriteId id) const {
        return id.index() < index_count() && Access::serial(id) != 0 &&
               arrays_.sprites[id.index()].serial == Access::serial(id);
    }
    /// Quicker, and true from `claim_next_index` to `give_up` for most ids. It trusts that the index goes with the
    /// serial.
    [[nodiscard]] bool is_known_to_contain(SpriteId id) const {
        return serials_.knows(Access::serial(id)) && id.index() < index_count();
    }
    [[nodiscard]] SpriteId id_at(std::uint32_t index) const {
        return Access::sprite_id(index, arrays_.sprites[index].serial);
    }
    /// These two start to fetch what `sphere` reads, and what a change does. The index must be below `index_count()`.
    /// Unless it is inlined, GCC drops the call of a function that only prefetches.
    HWY_INLINE void prefetch_sphere(std::size_t index) const {
        hwy::Prefetch(&arrays_.positions[index]);
        hwy::Prefetch(&arrays_.scales[index]);
        hwy::Prefetch(&reaches_[index]);
    }
    HWY_INLINE void prefetch(std::size_t index) const {
        hwy::Prefetch(arrays_.sprites.unsent.word_of(index));
        hwy::Prefetch(&arrays_.sprites[index]);
        hwy::Prefetch(&arrays_.positions[index]);
        hwy::Prefetch(&arrays_.scales[index]);
        if (has_rotations_) {
            hwy::Prefetch(&arrays_.rotations[index]);
        }
    }
    /// The same for the rest that a change of position reads.
    HWY_INLINE void prefetch_move(std::size_t index) const {
        hwy::Prefetch(&reaches_[index]);
        hwy::Prefetch(arrays_.positions.unsent.word_of(index));
        hwy::Prefetch(locator_.loose().word_of(index));
    }
    [[nodiscard]] Sprite get(std::size_t index) const;
    [[nodiscard]] Attributes attributes(std::size_t index) const { return columns_.get(index); }
    /// Nothing if the index shows nothing.
    [[nodiscard]] std::optional<Blend> blend(std::size_t index) const {
        const ResidentSprite& sprite = arrays_.sprites[index];
        return sprite.has(ResidentSprite::drawable) ? std::optional(sprite.blend()) : std::nullopt;
    }
    /// One of a `ResidentSprite`'s.
    [[nodiscard]] bool has(std::size_t index, std::uint16_t flag) const { return arrays_.sprites[index].has(flag); }
    [[nodiscard]] float radius(std::size_t index) const { return tracks_.radius(arrays_.sprites[index].track); }
    [[nodiscard]] std::int16_t layer(std::size_t index) const { return arrays_.sprites[index].layer; }
    [[nodiscard]] const Vec2& position(std::size_t index) const { return arrays_.positions[index]; }
    /// Where the sprite counts as being, for sorting.
    [[nodiscard]] Vec3 sorting_point(std::size_t index) const {
        const Vec2* const travelled = motions_.sorted_at(index);
        return sorting_point(index, travelled != nullptr ? *travelled : position(index));
    }
    /// The same if it were at that position.
    [[nodiscard]] Vec3 sorting_point(std::size_t index, Vec2 at) const {
        const float* const sort_y = columns_.row<SortYColumn>(index);
        return {at.x, sort_y != nullptr && std::isfinite(*sort_y) ? *sort_y : at.y, z(index)};
    }
    [[nodiscard]] BoundingSphere sphere(std::size_t index) const {
        const Vec2 at = position(index);
        return {{at.x, at.y, z(index)}, reaches_[index], BoundingSphere::larger_of(arrays_.scales[index])};
    }
    /// `first` is where a page starts.
    [[nodiscard]] SpherePage spheres_from(std::size_t first) const;
    /// As `Locator::find`.
    [[nodiscard]] std::span<const std::uint32_t> find(const WorldRegion& region);

    [[nodiscard]] Arrays& arrays() { return arrays_; }
    [[nodiscard]] CrowdColumns& columns() { return columns_; }
    [[nodiscard]] TrackTable& tracks() { return tracks_; }
    [[nodiscard]] const MoveLog& moves() const { return moves_; }
    /// Once a draw's lists have taken in the moves.
    void forget_moves();
    /// After that draw's search.
    void settle_newcomers() { locator_.settle(index_count()); }

private:
    [[nodiscard]] float z(std::size_t index) const {
        const float* const stored = columns_.row<ZColumn>(index);
        return stored != nullptr ? *stored : 0;
    }
    [[nodiscard]] float rotation(std::size_t index) const { return has_rotations_ ? arrays_.rotations[index] : 0; }
    [[nodiscard]] HWY_INLINE Placement placement(std::uint32_t index) const {
        const Vec3 sorted_at = sorting_point(index);
        return {sphere(index), {sorted_at[0], sorted_at[1]}, arrays_.sprites[index].layer, index};
    }

    /// Makes a change to one index, and keeps all that follows from it in step.
    template <class Change> void edit(std::uint32_t index, Change change);
    /// An edit that changes nothing, after something that the sprite depends on has changed.
    void recheck(std::uint32_t index);
    /// Works out whether the sprite is drawable or skipped, and its reach.
    void judge(std::uint32_t index);
    /// For one that is drawable.
    [[nodiscard]] float reach_of(std::size_t index) const {
        const float scale = BoundingSphere::larger_of(arrays_.scales[index]);
        return has(index, ResidentSprite::moves) ? motions_.reach_of(index, position(index), scale, radius(index))
                                                 : radius(index) * scale;
    }
    /// Within an edit.
    void drop_motion(std::uint32_t index);
    void append_free_index();
    void truncate(std::size_t count);
    void write_all_but_position(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    /// It leaves the serial, `drawable` and the motion.
    void write_record(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    /// Returns false, and changes nothing, unless the sprite differs only in how it looks and not in where it may be.
    bool restyle(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    void write_position(std::uint32_t index, Vec2 position);
    void write_rotation(std::uint32_t index, float rotation);

    /// Counts them towards the frame's, and returns `is_wholesale`.
    bool count_streamed(std::size_t count);
    /// `rows_at(first, run)` gives the memory for a run of them that lies in one page.
    template <class Value, class RowsAt>
    void copy_values(const Strided<Value>& values, RowsAt rows_at, Value* staged, bool are_scales = false);
    void resize_spheres(TableRange indices);
    void displace_emitters(TableRange indices);
    void note_unlisted(TableRange indices, Unlisted what);

    TrackTable tracks_;
    Arrays arrays_;
    CrowdColumns columns_;
    CrowdMotions motions_;
    /// As `BoundingSphere::reach`.
    PagedArray<float> reaches_;
    /// A copy of the records' layers, which a sort reads sixteen times as quickly. It is empty while all are 0.
    PagedArray<std::int16_t> layers_;
    /// A heap, with the lowest first.
    std::vector<std::uint32_t> free_;
    LiveSerials serials_;
    KeyRange layer_range_;
    std::size_t shown_ = 0;
    std::size_t shown_emitters_ = 0;
    std::size_t per_channel_blends_ = 0;
    /// Free indices count too.
    std::size_t rotated_ = 0;
    /// Whether any rotation was ever set. Until then they need not be read.
    bool has_rotations_ = false;
    RowSet skipped_;
    RowSet unseen_;
    /// How many values were streamed since the last draw, and before the last draw that followed any.
    std::size_t streamed_ = 0;
    std::size_t streamed_before_ = 0;
    Time history_ = default_history;
    std::optional<Time> last_drawn_;
    /// The last other time that was drawn before that.
    std::optional<Time> drawn_before_;
    MoveLog moves_;
    Locator locator_;
};

} // namespace flipbook::detail
