#pragma once

#include "batch/extras.hpp"
#include "crowd/locator.hpp"
#include "crowd/track_table.hpp"

namespace flipbook::detail {

/// Floats in a host's own array.
struct StridedFloats {
    const float* data = nullptr;
    std::size_t count = 0;
    /// In bytes.
    std::size_t stride = 0;
};

/// A crowd's sprites, as the columns that the GPU has a copy of. It makes no GL call.
class Members {
public:
    struct Columns {
        Column<ResidentSprite> sprites;
        Column<ResidentRest> rests;
        Column<Vec2> positions;
        /// Empty unless `has_z`.
        Column<float> z;
        /// Empty unless `has_extras`.
        Column<ExtrasRecord> extras;
    };
    /// What has happened to spots and layers.
    struct Moves {
        RowSet some;
        /// How many edits there were.
        std::size_t count = 0;
        /// Any spot may have changed.
        bool all = false;
        /// The indices have begun again from 0.
        bool cleared = false;
    };

    Members(const SheetStore& sheets, std::size_t most_words) : tracks_(sheets, most_words) {}

    void reserve(std::size_t count);
    /// From now on sprites may have a z other than 0.
    void add_z_column();
    void add_extras_column();

    /// There must be room for `next_index()`.
    SpriteId add(const Sprite& sprite, float z);
    void set(std::uint32_t index, const Sprite& sprite);
    void set_z(std::uint32_t index, float z);
    /// It must have the column.
    void set_extras(std::uint32_t index, const SpriteExtras& extras);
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
    [[nodiscard]] bool has_z() const { return has_z_; }
    [[nodiscard]] bool has_extras() const { return has_extras_; }
    /// Whether any sprite that is shown multiplies or screens.
    [[nodiscard]] bool any_by_channel() const { return by_channel_ > 0; }
    /// No sprite's scale is greater.
    [[nodiscard]] float largest_scale() const { return largest_scale_; }
    /// It may hold layers that are no longer used.
    [[nodiscard]] KeyRange layers() const { return layers_; }
    [[nodiscard]] std::int16_t layer(std::size_t index) const { return columns_.rests.rows[index].layer; }

    [[nodiscard]] bool contains(SpriteId id) const;
    [[nodiscard]] SpriteId id_at(std::uint32_t index) const { return Access::sprite_id(index, serials_[index]); }
    [[nodiscard]] Sprite get(std::size_t index) const;
    [[nodiscard]] SpriteExtras extras(std::size_t index) const {
        return has_extras_ ? extras_of(columns_.extras.rows[index]) : SpriteExtras{};
    }
    /// Nothing if the index shows nothing.
    [[nodiscard]] std::optional<Blend> blend(std::size_t index) const {
        return spots()[index].shows() ? std::optional(columns_.rests.rows[index].blend()) : std::nullopt;
    }
    /// Where the sprite counts as being, for sorting.
    [[nodiscard]] Vec3 sorting_point(std::size_t index) const {
        Vec3 at = spots().at(index);
        if (has_extras_ && columns_.extras.rows[index].has_sort_y != 0) {
            at[1] = columns_.extras.rows[index].sort_y;
        }
        return at;
    }
    [[nodiscard]] Spots spots() const { return {columns_.positions.rows, columns_.z.rows, reaches_}; }
    /// As `Locator::find`.
    [[nodiscard]] std::span<const std::uint32_t> find(const WorldBox& bounds) { return locator_.find(spots(), bounds); }

    [[nodiscard]] Columns& columns() { return columns_; }
    [[nodiscard]] TrackTable& tracks() { return tracks_; }
    [[nodiscard]] const Moves& moves() const { return moves_; }
    void forget_moves();

private:
    /// Makes a change to one index, and keeps all that follows from it in step.
    template <class Change> void edit(std::uint32_t index, Change change);
    template <class Row> void stream(Column<Row>& column, const StridedFloats& from, std::size_t first, Row* staged);
    void write(std::uint32_t index, const Sprite& sprite, std::uint32_t track);
    void note_scale(std::size_t index);
    [[nodiscard]] bool is_broken(std::size_t index) const;
    [[nodiscard]] float reach_of(std::size_t index) const;
    /// `way` is 1 or -1.
    void count(std::size_t index, int way);

    TrackTable tracks_;
    Columns columns_;
    std::vector<float> reaches_;
    /// 0 at a free index.
    std::vector<std::uint32_t> serials_;
    /// A heap, with the lowest first.
    std::vector<std::uint32_t> free_;
    bool has_z_ = false;
    bool has_extras_ = false;
    float largest_scale_ = 0;
    KeyRange layers_;
    std::size_t shown_ = 0;
    std::size_t skipped_ = 0;
    std::size_t by_channel_ = 0;
    /// Sprites whose position is not finite.
    std::size_t unplaced_ = 0;
    bool must_recount_ = false;
    Moves moves_;
    Locator locator_;
};

} // namespace flipbook::detail
