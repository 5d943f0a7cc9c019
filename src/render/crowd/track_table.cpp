#include "render/crowd/track_table.hpp"
#include "animation/pose.hpp"
#include "base/message.hpp"
#include "render/crowd/fixed_point_track.hpp"

namespace flipbook::detail {
namespace {

/// Tracks that no sprite runs are kept up to this many, since sprites come back to their clips.
constexpr std::size_t spare_tracks = 256;

} // namespace

TrackKey TrackKey::of(const Sprite& sprite) {
    TrackKey key{sprite.sheet, Access::state(sprite.playback)};
    key.playback.origin = 0;
    key.playback.speed_thousandths = 0;
    set_flag(key.playback, ResidentStyle::playback_flags, false);
    return key;
}

std::size_t TrackTable::Hash::operator()(const TrackKey& key) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key});
}

static_assert(std::has_unique_object_representations_v<TrackKey>);

void TrackTable::work_out(std::uint32_t track) {
    Known& known = tracks_[track];
    const UploadedSheet* sheet = sheets_.find(known.key.sheet);
    const bool plays = sheet != nullptr && clip_of(Access::data(sheet->sheet), known.key.playback);
    FixedPointTrack fixed = fixed_point_track(plays ? sheet : nullptr, known.key.playback);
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
    known.radius = plays ? sheet->radius : std::numeric_limits<float>::quiet_NaN();
    known.revision = sheet != nullptr ? sheet->revision : 0;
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

std::uint32_t TrackTable::acquire(const TrackKey& key) {
    auto found = by_key_.find(key);
    if (found == by_key_.end()) {
        if (by_key_.size() > 2 * used_count_ + spare_tracks) {
            forget_unused();
        }
        if (free_tracks_.empty()) {
            entries_.append({});
            tracks_.emplace_back();
            free_tracks_.push_back(static_cast<std::uint32_t>(tracks_.size() - 1));
        }
        tracks_[free_tracks_.back()].key = key;
        work_out(free_tracks_.back());
        found = by_key_.emplace(key, free_tracks_.back()).first;
        free_tracks_.pop_back();
    }
    used_count_ += tracks_[found->second].users++ == 0 ? 1 : 0;
    return found->second;
}

void TrackTable::release(std::uint32_t track) {
    used_count_ -= --tracks_[track].users == 0 ? 1 : 0;
}

bool TrackTable::refresh() {
    if (store_revision_ != sheets_.revision()) {
        for (const auto& [key, track] : by_key_) {
            const UploadedSheet* sheet = sheets_.find(key.sheet);
            if (const Known before = tracks_[track]; before.revision != (sheet != nullptr ? sheet->revision : 0)) {
                work_out(track);
                resized_ |= before.users > 0 && !same_bits(before.radius, radius(track));
            }
        }
        store_revision_ = sheets_.revision();
    }
    return std::exchange(resized_, false);
}

} // namespace flipbook::detail
