#include "sheet/known_clips.hpp"

#include "base/message.hpp"

#include <array>
#include <map>
#include <mutex>

namespace flipbook::detail {
namespace {

/// An id's high 8 bits tell apart the clips that share its low 16.
constexpr std::uint32_t variant_count = 256;
constexpr std::size_t most_known_clips = std::size_t{1} << 23;

struct KnownClip {
    NameHash name = 0;
    Timeline timeline;
    std::size_t holders = 0;
    std::uint64_t serial = 0;
};

/// Its id with the low bits first, so that the clips of one name lie together.
constexpr std::uint32_t place_of(std::uint32_t id) {
    return static_cast<std::uint32_t>(id & name_bits_in_id) << 8 | id >> 16;
}

constexpr std::uint32_t id_at(std::uint32_t place) {
    return (place & 0xFF) << 16 | place >> 8;
}

struct ClipRegister {
    std::mutex mutex;
    std::map<std::uint32_t, KnownClip> by_place;
    std::uint64_t last_serial = 0;
    /// Each is a name, or 0 for none, above its id. They let a draw's threads look up the same few clips with no lock.
    std::array<std::atomic<std::uint64_t>, 1024> recent{};

    std::atomic<std::uint64_t>& recent_for(std::uint32_t id) { return recent[(id ^ id >> 14) % recent.size()]; }

    template <class Visit> void for_each_variant(std::uint32_t name_bits, Visit visit) {
        const auto end = by_place.lower_bound(place_of(name_bits) + variant_count);
        for (auto known = by_place.lower_bound(place_of(name_bits)); known != end; ++known) {
            visit(id_at(known->first), known->second);
        }
    }
};

ClipRegister& clip_register() {
    // Never destroyed: a host's static objects may use playbacks as they go.
    static auto* const all = new ClipRegister;
    return *all;
}

/// FNV-1a, since std::hash differs from one library to the next.
struct StableHash {
    void add(std::int64_t value) { state = (state ^ static_cast<std::uint64_t>(value)) * 1'099'511'628'211U; }
    [[nodiscard]] std::uint64_t value() const { return state ^ state >> 24 ^ state >> 48; }

    std::uint64_t state = 14'695'981'039'346'656'037U;
};

/// The id of an equal clip, or else a free one. It follows from hashes, so that another run gives the same.
std::uint32_t id_for(ClipRegister& all, NameHash name, const Timeline& timeline) {
    StableHash hash;
    for (const std::int64_t start : timeline.starts) {
        hash.add(start);
    }
    hash.add(timeline.units_per_second);
    hash.add(timeline.repeat * 4 + static_cast<int>(timeline.direction));
    // With over 256 timings of one name at once, the later ones take other low bits.
    for (NameHash bits = name;; hash.add(static_cast<std::int64_t>(name)), bits = hash.value() >> 8 | 1) {
        const auto name_bits = static_cast<std::uint32_t>(bits & name_bits_in_id);
        std::array<bool, variant_count> is_taken{};
        std::uint32_t equal = 0;
        all.for_each_variant(name_bits, [&](std::uint32_t id, const KnownClip& known) {
            is_taken[id >> 16] = true;
            equal = known.name == name && known.timeline == timeline ? id : equal;
        });
        for (std::uint32_t step = 0; step < variant_count; ++step) {
            if (const auto variant = static_cast<std::uint32_t>((hash.value() + step) % variant_count);
                equal != 0 || !is_taken[variant]) {
                return equal != 0 ? equal : variant << 16 | name_bits;
            }
        }
    }
}

} // namespace

NameHash hash_of_name(std::string_view name) {
    StableHash hash;
    for (const char letter : name) {
        hash.add(static_cast<unsigned char>(letter));
    }
    const NameHash bits = hash.value() & ((NameHash{1} << 40) - 1);
    return (bits & name_bits_in_id) != 0 ? bits : bits | 1;
}

std::optional<NameHash> name_of_known_clip(std::uint32_t id) {
    ClipRegister& all = clip_register();
    std::uint64_t entry = all.recent_for(id);
    if ((entry & 0xFFFFFF) != id) {
        const std::lock_guard lock(all.mutex);
        const auto found = all.by_place.find(place_of(id));
        all.recent_for(id) = entry = (found != all.by_place.end() ? found->second.name : 0) << 24 | id;
    }
    return entry >> 24 != 0 ? std::optional(entry >> 24) : std::nullopt;
}

void with_known_timeline(std::uint32_t id, const std::function<void(const Timeline&)>& use) {
    ClipRegister& all = clip_register();
    const std::lock_guard lock(all.mutex);
    const KnownClip* chosen = nullptr;
    if (const auto found = all.by_place.find(place_of(id)); found != all.by_place.end()) {
        chosen = &found->second;
    } else {
        all.for_each_variant(id & name_bits_in_id, [&](std::uint32_t /*id*/, const KnownClip& known) {
            chosen = chosen == nullptr || known.serial > chosen->serial ? &known : chosen;
        });
    }
    if (chosen != nullptr) {
        use(chosen->timeline);
    }
}

std::uint32_t LazyClipId::take(NameHash name, const Timeline& timeline) const {
    ClipRegister& all = clip_register();
    const std::lock_guard lock(all.mutex);
    if (id_ != 0) {
        return id_;
    }
    if (all.by_place.size() >= most_known_clips) {
        fail(ErrorCode::over_limit, "a program may have ", most_known_clips, " different clips at once");
    }
    const std::uint32_t id = id_for(all, name, timeline);
    ++all.by_place.try_emplace(place_of(id), KnownClip{name, timeline, 0, ++all.last_serial}).first->second.holders;
    all.recent_for(id) = 0;
    return id_ = id;
}

LazyClipId::~LazyClipId() {
    if (id_ == 0) {
        return;
    }
    ClipRegister& all = clip_register();
    const std::lock_guard lock(all.mutex);
    if (const auto known = all.by_place.find(place_of(id_)); --known->second.holders == 0) {
        all.by_place.erase(known);
        all.recent_for(id_) = 0;
    }
}

} // namespace flipbook::detail
