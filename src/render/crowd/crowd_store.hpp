#pragma once

#include "render/crowd/crowd_columns.hpp"
#include "render/crowd/locator.hpp"
#include "render/crowd/track_table.hpp"
#include "render/sorter.hpp"
#include "render/variants.hpp"

#include <flipbook/crowd.hpp>

namespace flipbook::detail {

/// Floats in a host's own array.
struct StridedFloats {
    const float* data = nullptr;
    std::size_t count = 0;
    /// In bytes.
    std::size_t stride = 0;
};

/// A crowd's sprites, as the arrays that the GPU has a copy of. It makes no GL call.
class CrowdStore {
public:
    /// What every sprite has.
    struct Records {
        MirroredArray<ResidentSprite> sprites;
        MirroredArray<ResidentStyle> styles;
        MirroredArray<Vec2> positions;
    };
    /// What has happened to spheres and layers.
    struct Moves {
        RowSet some;
        /// How many edits there were.
        std::size_t count = 0;
        /// Any sphere may have changed.
        bool all = false;
        /// The indices have begun again from 0.
        bool cleared = false;
    };

    CrowdStore(const SheetStore& sheets, std::size_t most_texels) : tracks_(sheets, most_texels) {}

    /// From now on sprites may use those columns too.
    void reserve(std::size_t count, ColumnSet columns);

    /// There must be room for `next_index()`, and for the attributes.
    SpriteId add(const Sprite& sprite, const Attributes& attributes);
    void set(std::uint32_t index, const Sprite& sprite);
    void set_attributes(std::uint32_t index, const Attributes& attributes);
    void remove(std::uint32_t index);
    void clear();
    /// They must end by `index_count()`. If `staged` is given, they are written there too, as `copy_floats` does,
    /// and count as sent.
    void set_positions(const StridedFloats& pairs, std::size_t first, Vec2* staged = nullptr);
    /// Whether streaming so many counts as moving them all. Only then may they be staged.
    [[nodiscard]] bool is_wholesale(std::size_t count) const;
    void set_z_values(const StridedFloats& values, std::size_t first);
    /// Follows the sheets that were replaced or released, and brings the counts up to date.
    void refresh();

    /// Free indices count too.
    [[nodiscard]] std::size_t index_count() const { return serials_.size(); }
    [[nodiscard]] std::size_t next_index() const { return free_.empty() ? index_count() : free_.front(); }
    [[nodiscard]] std::size_t size() const { return index_count() - free_.size(); }
    [[nodiscard]] std::size_t shown_count() const { return shown_; }
    [[nodiscard]] std::size_t skipped_count() const { return skipped_; }
    [[nodiscard]] bool has_z() const { return columns_.rows<ZColumn>() != nullptr; }
    [[nodiscard]] bool has_sort_y() const { return columns_.rows<SortYColumn>() != nullptr; }
    /// Of the sprites that are shown.
    [[nodiscard]] SpriteFeatures features() const { return {rotated_ > 0, per_channel_blends_ > 0, columns_.in_use()}; }
    /// No sprite's scale is greater.
    [[nodiscard]] float largest_scale() const { return largest_scale_; }
    /// It may hold layers that are no longer used.
    [[nodiscard]] KeyRange layers() const { return layers_; }
    [[nodiscard]] std::int16_t layer(std::size_t index) const { return records_.styles.rows[index].layer; }

    [[nodiscard]] bool contains(SpriteId id) const;
    [[nodiscard]] SpriteId id_at(std::uint32_t index) const { return Access::sprite_id(index, serials_[index]); }
    [[nodiscard]] Sprite get(std::size_t index) const;
    [[nodiscard]] Attributes attributes(std::size_t index) const { return columns_.get(index); }
    /// Nothing if the index shows nothing.
    [[nodiscard]] std::optional<Blend> blend(std::size_t index) const {
        return spheres()[index].shows() ? std::optional(records_.styles.rows[index].blend()) : std::nullopt;
    }
    /// Where the sprite counts as being, for sorting.
    [[nodiscard]] Vec3 sorting_point(std::size_t index) const {
        const Vec3 at = spheres().at(index);
        return {at[0], sorting_y(index), at[2]};
    }
    [[nodiscard]] float sorting_y(std::size_t index) const {
        const float* const sort_y = columns_.rows<SortYColumn>();
        return sort_y != nullptr && std::isfinite(sort_y[index]) ? sort_y[index] : records_.positions.rows[index].y;
    }
    [[nodiscard]] BoundingSpheres spheres() const {
        return {records_.positions.rows, {columns_.rows<ZColumn>(), has_z() ? index_count() : 0}, reaches_};
    }
    /// As `Locator::find`.
    [[nodiscard]] std::span<const std::uint32_t> find(const WorldBox& bounds) {
        return locator_.find(spheres(), bounds);
    }

    [[nodiscard]] Records& records() { return records_; }
    [[nodiscard]] CrowdColumns& columns() { return columns_; }
    [[nodiscard]] TrackTable& tracks() { return tracks_; }
    [[nodiscard]] const Moves& moves() const { return moves_; }
    void forget_moves();
    void drop_z_if_unused();

private:
    /// Makes a change to one index, and keeps all that follows from it in step.
    template <class Change> void edit(std::uint32_t index, Change change);
    /// After a copy over many positions or values of z.
    void note_wholesale_move(bool all_finite);
    void write(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    void note_scale(std::size_t index);
    [[nodiscard]] bool is_broken(std::size_t index) const;
    [[nodiscard]] float reach_of(std::size_t index) const;
    /// Adds the sprite to the totals, or with a `way` of -1 takes it out. Returns its sphere.
    BoundingSphere count(std::size_t index, int way);

    TrackTable tracks_;
    Records records_;
    CrowdColumns columns_;
    std::vector<float> reaches_;
    /// 0 at a free index.
    std::vector<std::uint32_t> serials_;
    /// A heap, with the lowest first.
    std::vector<std::uint32_t> free_;
    float largest_scale_ = 0;
    KeyRange layers_;
    std::size_t shown_ = 0;
    std::size_t skipped_ = 0;
    std::size_t rotated_ = 0;
    std::size_t per_channel_blends_ = 0;
    /// Sprites whose position is not finite.
    std::size_t unplaced_ = 0;
    bool must_recount_ = false;
    Moves moves_;
    Locator locator_;
};

} // namespace flipbook::detail
