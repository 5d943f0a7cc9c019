#pragma once

#include "render/art_uploads.hpp"
#include "render/crowd/records.hpp"
#include "render/mirrored_array.hpp"

#include <bitset>
#include <unordered_map>

namespace flipbook::detail {

/// What sprites must share to share a track: their sheet, and their playback but for its clock.
class TrackKey {
public:
    static TrackKey of(const Sprite& sprite) {
        const PlaybackState& state = Access::state(sprite.playback);
        const auto join = [](std::uint64_t low, std::uint64_t high, int shift) { return low | high << shift; };
        TrackKey key;
        key.sheet_ = std::bit_cast<std::uint64_t>(sprite.sheet);
        key.clip_ = join(join(state.clip, state.clip_id_low, 16), state.clip_id_high, 32);
        key.part_ = join(join(state.min_frame, state.max_frame, 16),
                         join(state.repeat, state.flags & ~ResidentSprite::playback_flags & 0xFF, 16), 32);
        return key;
    }

    [[nodiscard]] SheetId sheet() const { return std::bit_cast<SheetId>(sheet_); }
    /// With its clock at 0.
    [[nodiscard]] PlaybackState playback() const;
    /// Its high bits are the best.
    [[nodiscard]] std::uint64_t hash() const {
        constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
        return ((sheet_ * odd ^ clip_) * odd ^ part_) * odd;
    }
    bool operator==(const TrackKey&) const = default;

private:
    // Whole words, which stay in registers: every change of a sprite makes a key.
    std::uint64_t sheet_ = 0;
    std::uint64_t clip_ = 0;
    std::uint64_t part_ = 0;
};

/// The tracks that a crowd's sprites run. A sprite names one by a number that stays the same when its sheet is
/// replaced, so that only this table is sent again.
class TrackTable {
public:
    TrackTable(const SheetStore& sheets, std::size_t most_texels) : sheets_(sheets), most_texels_(most_texels) {}

    /// A crowd's indices lie in stripes of this many. A `Stripes` has a bit for each, and the bits repeat.
    static constexpr std::size_t stripe_rows = 4096;
    using Stripes = std::bitset<64>;

    /// Counts the sprite at that index as a user of the key's track. Throws, and changes nothing, if the device cannot
    /// hold it.
    std::uint32_t acquire(const TrackKey& key, std::size_t index) {
        std::uint32_t& track = recent_[key.hash() >> (64 - recent_bits)];
        if (track >= tracks_.size() || tracks_[track].users == 0 || tracks_[track].key != key) {
            track = find_or_make(key);
        }
        ++tracks_[track].users;
        tracks_[track].stripes[index / stripe_rows % Stripes().size()] = true;
        return track;
    }
    void release(std::uint32_t track) {
        if (--tracks_[track].users == 0) {
            lose_last_user(track);
        }
    }
    /// Of the sheets that its sprites show. After `refresh`.
    [[nodiscard]] SheetTraits traits();
    /// Sends the art of its sprites that the renderer has not met.
    void meet_art(ArtUploads& art) const;
    /// Follows the store's replaced and released sheets. Returns where to look for the users of the tracks whose radius
    /// has changed since `forget_resizing`.
    Stripes refresh();
    [[nodiscard]] bool was_resized(std::uint32_t track) const { return tracks_[track].was_resized; }
    void forget_resizing();

    [[nodiscard]] const TrackKey& key(std::uint32_t track) const { return tracks_[track].key; }
    /// As `UploadedSheet::radius_of`; NaN if the sheet is stale, or lacks the clip.
    [[nodiscard]] float radius(std::uint32_t track) const { return radii_.rows[track]; }

    [[nodiscard]] MirroredArray<float>& radii() { return radii_; }
    [[nodiscard]] MirroredArray<TrackEntry>& entries() { return entries_; }
    [[nodiscard]] std::span<const StepEntry> steps() const { return steps_.rows(); }
    [[nodiscard]] RowSet& unsent_steps() { return unsent_steps_; }

private:
    struct Known {
        TrackKey key{};
        std::size_t users = 0;
        /// It may hold some that no longer have a user.
        Stripes stripes{};
        bool was_resized = false;
        /// Of the sheet that it was worked out from; 0 for none.
        std::uint64_t revision = 0;
        TableRange steps{};
        /// While it has users, it keeps their art alive.
        std::shared_ptr<ArtCell> art{};
    };
    struct Hash {
        std::size_t operator()(const TrackKey& key) const { return static_cast<std::size_t>(key.hash() >> 32); }
    };

    static constexpr int recent_bits = 7;

    /// It counts as used from then on.
    std::uint32_t find_or_make(const TrackKey& key);
    void work_out(std::uint32_t track);
    void lose_last_user(std::uint32_t track);
    void forget_unused();

    const SheetStore& sheets_;
    std::size_t most_texels_;
    std::uint64_t store_revision_ = 0;
    /// Kept here, so that a refresh that throws half way does not lose it.
    Stripes resized_;
    std::unordered_map<TrackKey, std::uint32_t, Hash> by_key_;
    /// The last track with each hash.
    std::array<std::uint32_t, std::size_t{1} << recent_bits> recent_{};
    std::vector<Known> tracks_;
    std::vector<std::uint32_t> free_tracks_;
    std::size_t used_count_ = 0;
    /// Nothing while it needs working out.
    std::optional<SheetTraits> traits_;
    MirroredArray<TrackEntry> entries_;
    MirroredArray<float> radii_;
    RangeTable<StepEntry> steps_;
    RowSet unsent_steps_;
};

} // namespace flipbook::detail
