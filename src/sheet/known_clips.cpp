#include "sheet/known_clips.hpp"

#include "base/message.hpp"

#include <array>
#include <mutex>
#include <unordered_map>

namespace flipbook::detail {
namespace {

constexpr std::uint32_t id_count = 1U << 24;

struct ClipRegister {
    std::mutex mutex;
    /// Nothing is ever removed, so pointers into it stay good.
    std::unordered_map<std::uint32_t, KnownClip> by_id;
    /// Lets a draw's threads look up the same few clips with no lock.
    std::array<std::atomic<const KnownClip*>, 1024> recent{};
};

ClipRegister& clip_register() {
    // Never destroyed: a host's static objects may use playbacks as they go.
    static auto* const all = new ClipRegister;
    return *all;
}

/// FNV-1a, since std::hash differs from one library to the next.
std::uint64_t hash_of_clip(const std::string& name, const Timeline& timeline) {
    std::uint64_t hash = 14'695'981'039'346'656'037U;
    const auto mix = [&](std::int64_t value) {
        hash = (hash ^ static_cast<std::uint64_t>(value)) * 1'099'511'628'211U;
    };
    for (const char letter : name) {
        mix(static_cast<unsigned char>(letter));
    }
    for (const std::int64_t start : timeline.starts) {
        mix(start);
    }
    mix(timeline.units_per_second);
    mix(timeline.repeat * 4 + static_cast<int>(timeline.direction));
    return hash ^ hash >> 32;
}

} // namespace

std::uint32_t id_for(const std::string& name, const Timeline& timeline) {
    ClipRegister& all = clip_register();
    const std::lock_guard lock(all.mutex);
    for (auto id = static_cast<std::uint32_t>(hash_of_clip(name, timeline) % id_count);; id = (id + 1) % id_count) {
        const auto found = all.by_id.find(id);
        if (found != all.by_id.end() && found->second.name == name && found->second.timeline == timeline) {
            return id;
        }
        if (found == all.by_id.end() && (id & 0xFFFF) != 0) {
            if (all.by_id.size() >= id_count / 2) {
                fail(ErrorCode::over_limit, "clip \"", name, "\": a program may play ", id_count / 2,
                     " different clips at most");
            }
            all.by_id.emplace(id, KnownClip{id, name, timeline});
            return id;
        }
    }
}

const KnownClip* known_clip(std::uint32_t id) {
    ClipRegister& all = clip_register();
    std::atomic<const KnownClip*>& recent = all.recent[id % all.recent.size()];
    if (const KnownClip* clip = recent; clip != nullptr && clip->id == id) {
        return clip;
    }
    const std::lock_guard lock(all.mutex);
    const auto found = all.by_id.find(id);
    return found != all.by_id.end() ? recent = &found->second : nullptr;
}

} // namespace flipbook::detail
