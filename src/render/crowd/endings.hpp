#pragma once

#include "render/crowd/crowd_store.hpp"

#include <algorithm>
#include <vector>

namespace flipbook::detail {

/// When each of a crowd's sprites and emitters is done, the soonest first.
class Endings {
public:
    /// Nothing if it never is.
    static std::optional<Time> end_of(const CrowdStore& store, std::size_t index) {
        const auto after = [](Time start, std::optional<Time> length) {
            return length ? std::optional(std::min(start, Time::max() - *length) + *length) : std::nullopt;
        };
        if (store.has(index, ResidentSprite::emits)) {
            const LiveEmitter& emitter = store.motions().emitter(index);
            return after(emitter.value.start, emitter.plan.length());
        }
        const std::optional<MotionRecord> motion = store.motion(index);
        return motion ? after(motion->start(), motion->lifetime()) : std::nullopt;
    }

    /// After this, one `note` cannot throw.
    void make_room(const CrowdStore& store) {
        constexpr std::size_t always_few = 1024;
        if (heap_.size() > 2 * store.motions().size() + always_few) {
            std::erase_if(heap_, [&](const Ending& ending) { return !still_holds(ending, store); });
            // An order that is sorted is a heap too. A motion that was changed may have kept its end, and so be here
            // twice.
            std::sort(heap_.begin(), heap_.end(), [](const Ending& a, const Ending& b) { return is_later(b, a); });
            heap_.erase(std::unique(heap_.begin(), heap_.end()), heap_.end());
        }
        heap_.reserve(std::bit_ceil(heap_.size() + 1));
    }
    /// Once the sprite has a new motion.
    void note(SpriteId id, const CrowdStore& store) {
        if (const std::optional<Time> end = end_of(store, id.index())) {
            heap_.push_back({*end, id});
            std::push_heap(heap_.begin(), heap_.end(), is_later);
        }
    }
    /// Takes the next that is done by then.
    std::optional<SpriteId> take_done(Time now, const CrowdStore& store) {
        while (!heap_.empty() && heap_.front().end <= now) {
            std::pop_heap(heap_.begin(), heap_.end(), is_later);
            const Ending ending = heap_.back();
            heap_.pop_back();
            if (still_holds(ending, store)) {
                return ending.id;
            }
        }
        return std::nullopt;
    }
    void clear() { heap_.clear(); }

private:
    /// It stays here if the sprite is removed, or given another end.
    struct Ending {
        Time end;
        SpriteId id;
        bool operator==(const Ending&) const = default;
    };

    static bool is_later(const Ending& a, const Ending& b) {
        return a.end != b.end ? a.end > b.end : a.id.index() > b.id.index();
    }
    static bool still_holds(const Ending& ending, const CrowdStore& store) {
        return store.contains(ending.id) && end_of(store, ending.id.index()) == ending.end;
    }

    std::vector<Ending> heap_;
};

} // namespace flipbook::detail
