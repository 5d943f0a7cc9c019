#include "render/crowd/track_table.hpp"
#include "animation/pose.hpp"
#include "base/message.hpp"
#include "render/crowd/fixed_point_track.hpp"

namespace flipbook::detail {
namespace {

/// Tracks that no sprite runs are kept up to this many, since sprites come back to their clips.
constexpr std::size_t spare_tracks = 256;

} // namespace

PlaybackState TrackKey::playback() const {
    const auto half = [](std::uint64_t word, int shift) { return static_cast<std::uint16_t>(word >> shift); };
    return {.speed_thousandths = 0,
            .clip = half(clip_, 0),
            .clip_id_low = half(clip_, 16),
            .min_frame = half(part_, 0),
            .max_frame = half(part_, 16),
            .repeat = half(part_, 32),
            .clip_id_high = static_cast<std::uint8_t>(clip_ >> 32),
            .flags = static_cast<std::uint8_t>(part_ >> 48)};
}

void TrackTable::work_out(std::uint32_t track) {
    Known& known = tracks_[track];
    const UploadedSheet* sheet = sheets_.find(known.key.sheet());
    const bool plays = sheet != nullptr && clip_of(Access::data(sheet->sheet), known.key.playback());
    FixedPointTrack fixed = fixed_point_track(plays ? sheet : nullptr, known.key.playback());
    if (std::max(steps().size() + fixed.steps.size(), 2 * tracks_.size()) > most_texels_) {
        fail(ErrorCode::over_limit,
             "the crowd plays so many different parts of clips that their frames are past this device's ",
             most_texels_);
    }
    const TableRange rows = steps_.allocate(fixed.steps.size());
    steps_.release(std::exchange(known.steps, rows));
    std::copy(fixed.steps.begin(), fixed.steps.end(), steps_[rows].begin());
    unsent_steps_.insert_range(rows.first, rows.count);
    fixed.entry.first_step = rows.first;
    entries_.set(track, fixed.entry);
    radii_.set(track, plays ? sheet->radius_of(known.key.playback()) : std::numeric_limits<float>::quiet_NaN());
    known.revision = sheet != nullptr ? sheet->revision : 0;
}

void TrackTable::lose_last_user(std::uint32_t track) {
    --used_count_;
    tracks_[track].art.reset();
    traits_.reset();
}

SheetTraits TrackTable::traits() {
    if (!traits_) {
        traits_.emplace();
        for (const Known& known : tracks_) {
            const UploadedSheet* const sheet = known.users > 0 ? sheets_.find(known.key.sheet()) : nullptr;
            *traits_ |= sheet != nullptr ? sheet->traits() : SheetTraits();
        }
    }
    return *traits_;
}

void TrackTable::meet_art(ArtUploads& art) const {
    for (const Known& known : tracks_) {
        if (known.art) {
            art.meet(known.key.sheet());
        }
    }
}

void TrackTable::forget_unused() {
    std::erase_if(by_key_, [&](const auto& pair) {
        Known& known = tracks_[pair.second];
        if (known.users == 0) {
            free_tracks_.push_back(pair.second);
            steps_.release(std::exchange(known.steps, {}));
        }
        return known.users == 0;
    });
}

std::uint32_t TrackTable::find_or_make(const TrackKey& key) {
    auto found = by_key_.find(key);
    if (found == by_key_.end()) {
        if (by_key_.size() > 2 * used_count_ + spare_tracks) {
            forget_unused();
        }
        if (free_tracks_.empty()) {
            entries_.append({});
            radii_.append(0);
            tracks_.emplace_back();
            free_tracks_.push_back(static_cast<std::uint32_t>(tracks_.size() - 1));
        }
        tracks_[free_tracks_.back()].key = key;
        work_out(free_tracks_.back());
        found = by_key_.emplace(key, free_tracks_.back()).first;
        free_tracks_.pop_back();
    }
    if (Known& known = tracks_[found->second]; known.users == 0) {
        ++used_count_;
        known.stripes.reset();
        known.art = ArtCell::find(key.sheet());
        traits_.reset();
    }
    return found->second;
}

TrackTable::Stripes TrackTable::refresh() {
    if (store_revision_ != sheets_.revision()) {
        for (const auto& [key, track] : by_key_) {
            const UploadedSheet* sheet = sheets_.find(key.sheet());
            if (Known& known = tracks_[track]; known.revision != (sheet != nullptr ? sheet->revision : 0)) {
                const float before = radius(track);
                work_out(track);
                if (known.users > 0 && !same_bits(before, radius(track))) {
                    known.was_resized = true;
                    resized_ |= known.stripes;
                }
            }
        }
        store_revision_ = sheets_.revision();
        traits_.reset();
    }
    return resized_;
}

void TrackTable::forget_resizing() {
    resized_.reset();
    for (Known& known : tracks_) {
        known.was_resized = false;
    }
}

} // namespace flipbook::detail
