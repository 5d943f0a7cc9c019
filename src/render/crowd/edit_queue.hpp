#pragma once

#include "render/crowd/crowd_store.hpp"

#include <atomic>
#include <mutex>

namespace flipbook::detail {

/// Stands before a crowd's store. A change to one sprite of millions waits for memory far longer than it works. So this
/// gathers changes, and fetches the memory for many at once. What can fail, or shows in an id, it does straight away.
class EditQueue {
public:
    EditQueue(const SheetStore& sheets, std::size_t most_texels) : store_(sheets, most_texels) {}

    /// With every change made. Threads that only read a crowd may call this and `contains` at the same time.
    CrowdStore& store() {
        if (has_waiting_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(readers_);
            flush();
            has_waiting_.store(false, std::memory_order_release);
        }
        return store_;
    }

    /// There must be room for `next_index()`. The new sprite has no attributes.
    SpriteId add(const Sprite& sprite) {
        const auto index = static_cast<std::uint32_t>(next_index());
        const bool is_appended = index == store_.index_count();
        const std::uint32_t track = store_.acquire_track(sprite, index);
        const SpriteId id = store_.claim_next_index();
        if (is_appended) {
            store_.occupy(id, sprite, track, {});
            return id;
        }
        const Edit& last = edits_[count_ > 0 ? count_ - 1 : 0];
        const bool replaces = count_ > 0 && last.kind == Edit::death && last.id.index() == index;
        count_ -= replaces ? 1 : 0;
        push(replaces ? Edit::rebirth : Edit::birth, id, track).sprite = sprite;
        return id;
    }
    /// For these three the id must be live.
    void set(SpriteId id, const Sprite& sprite) {
        push(Edit::change, id, store_.acquire_track(sprite, id.index())).sprite = sprite;
    }
    void set_position(SpriteId id, Vec2 position) { push(Edit::step, id).sprite.position = position; }
    void remove(SpriteId id) {
        store_.give_up(id);
        push(Edit::death, id);
    }

    /// The id must be one that some crowd has made.
    [[nodiscard]] bool contains(SpriteId id) const { return store_.is_known_to_contain(id) || will_contain(id); }
    [[nodiscard]] std::size_t size() const { return store_.size(); }
    [[nodiscard]] std::size_t next_index() const { return store_.next_index(); }

private:
    struct Edit {
        /// A rebirth is a death, and then a birth at that index. A step changes only the position.
        enum Kind { birth, rebirth, change, step, death } kind = change;
        std::uint32_t track = 0;
        SpriteId id;
        Sprite sprite;
    };

    Edit& push(Edit::Kind kind, SpriteId id, std::uint32_t track = 0) {
        if (count_ == edits_.size()) {
            flush();
        }
        has_waiting_.store(true, std::memory_order_relaxed);
        Edit& edit = edits_[count_++];
        edit.kind = kind;
        edit.track = track;
        edit.id = id;
        return edit;
    }
    void flush();
    [[nodiscard]] bool will_contain(SpriteId id) const;

    CrowdStore store_;
    std::array<Edit, 32> edits_;
    std::size_t count_ = 0;
    std::atomic<bool> has_waiting_ = false;
    mutable std::mutex readers_;
};

} // namespace flipbook::detail
