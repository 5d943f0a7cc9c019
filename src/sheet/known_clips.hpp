#pragma once

#include "sheet/timeline.hpp"

#include <atomic>
#include <string>

namespace flipbook::detail {

// A playback is 24 bytes with no sheet. Yet it must know its clip's name, to find the clip in another sheet, and its
// length, to turn round at the end. So the process keeps each name and timing that was ever played, under an id.

struct KnownClip {
    std::uint32_t id = 0;
    std::string name;
    Timeline timeline;
};

/// It has 24 bits, and the low 16 are never all 0. It starts from a hash, so that another run gives the same one.
std::uint32_t id_for(const std::string& name, const Timeline& timeline);
/// Null if no clip has had that id in this run.
const KnownClip* known_clip(std::uint32_t id);

/// One clip's id, looked up when it is first needed.
class LazyClipId {
public:
    LazyClipId() = default;
    LazyClipId(const LazyClipId& other) : id_(other.id_.load()) {}
    LazyClipId& operator=(const LazyClipId& other) {
        id_ = other.id_.load();
        return *this;
    }

    std::uint32_t get(const std::string& name, const Timeline& timeline) const {
        if (id_ == 0) {
            id_ = id_for(name, timeline);
        }
        return id_;
    }

private:
    mutable std::atomic<std::uint32_t> id_ = 0;
};

} // namespace flipbook::detail
