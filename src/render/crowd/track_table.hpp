#pragma once

#include "render/atlas/sheet_store.hpp"
#include "render/crowd/records.hpp"
#include "render/mirrored_array.hpp"

#include <unordered_map>

namespace flipbook::detail {

/// What sprites must share to share a track: their sheet, and their playback but for its clock.
struct TrackKey {
    SheetId sheet{};
    PlaybackState playback{};

    static TrackKey of(const Sprite& sprite);
    bool operator==(const TrackKey&) const = default;
};

/// The tracks that a crowd's sprites run. A sprite names one by a number that stays the same when its sheet is
/// replaced, so that only this table is sent again.
class TrackTable {
public:
    TrackTable(const SheetStore& sheets, std::size_t most_texels) : sheets_(sheets), most_texels_(most_texels) {}

    /// Counts one more user of the key's track. Throws, and changes nothing, if the device cannot hold it.
    std::uint32_t acquire(const TrackKey& key);
    void release(std::uint32_t track);
    /// Follows the store's replaced and released sheets. Returns whether the radius of a track in use changed.
    bool refresh();

    [[nodiscard]] const TrackKey& key(std::uint32_t track) const { return tracks_[track].key; }
    /// Its sheet's; NaN if that is stale, or lacks the clip.
    [[nodiscard]] float radius(std::uint32_t track) const { return tracks_[track].radius; }

    [[nodiscard]] MirroredArray<TrackEntry>& entries() { return entries_; }
    [[nodiscard]] std::span<const StepEntry> steps() const { return steps_.rows(); }
    [[nodiscard]] RowSet& unsent_steps() { return unsent_steps_; }

private:
    struct Known {
        TrackKey key{};
        std::size_t users = 0;
        float radius = 0;
        /// Of the sheet that it was worked out from; 0 for none.
        std::uint64_t revision = 0;
        TableRange steps{};
    };
    struct Hash {
        std::size_t operator()(const TrackKey& key) const;
    };

    void work_out(std::uint32_t track);
    void forget_unused();

    const SheetStore& sheets_;
    std::size_t most_texels_;
    std::uint64_t store_revision_ = 0;
    /// Kept here, so that a refresh that throws half way does not lose it.
    bool resized_ = false;
    std::unordered_map<TrackKey, std::uint32_t, Hash> by_key_;
    std::vector<Known> tracks_;
    std::vector<std::uint32_t> free_tracks_;
    std::size_t used_count_ = 0;
    MirroredArray<TrackEntry> entries_;
    RangeTable<StepEntry> steps_;
    RowSet unsent_steps_;
};

} // namespace flipbook::detail
