#pragma once

#include "sheet/timeline.hpp"

#include <atomic>
#include <functional>
#include <string_view>

namespace flipbook::detail {

// A playback is 24 bytes with no sheet. Yet it must know its clip's name, to find the clip in another sheet, and its
// length, to turn round at the end. So it holds an id of 24 bits, under which the process keeps both for as long as
// some sheet has that clip. After that, the id's low 16 bits still tell the name: they are those of its hash.

/// 40 bits, of which the low 16 are never all 0.
using NameHash = std::uint64_t;
constexpr NameHash name_bits_in_id = 0xFFFF;

NameHash hash_of_name(std::string_view name);
/// Nothing if no sheet has that clip now. It takes no lock for an id that it has met lately.
std::optional<NameHash> name_of_known_clip(std::uint32_t id);
/// Calls `use` with the clip's timeline. If that clip is gone, as after a reload, the newest of its name stands in.
void with_known_timeline(std::uint32_t id, const std::function<void(const Timeline&)>& use);

/// One sheet's hold on a clip's id, taken when that is first needed. A copy takes its own.
class LazyClipId {
public:
    LazyClipId() = default;
    LazyClipId(const LazyClipId& /*other*/) {}
    LazyClipId& operator=(const LazyClipId& other) = delete;
    ~LazyClipId();

    std::uint32_t get(NameHash name, const Timeline& timeline) const {
        const std::uint32_t id = id_;
        return id != 0 ? id : take(name, timeline);
    }

private:
    std::uint32_t take(NameHash name, const Timeline& timeline) const;

    mutable std::atomic<std::uint32_t> id_ = 0;
};

} // namespace flipbook::detail
