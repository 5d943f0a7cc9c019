#pragma once

#include "render/crowd/crowd_store.hpp"

namespace flipbook::detail {

/// Stands before a crowd's store. A change to one sprite of millions waits for memory far longer than it works. So this
/// gathers changes, and fetches the memory for many at once. What can fail, or shows in an id, it does straight away.
class EditQueue {
public:
    EditQueue(const SheetStore& sheets, std::size_t most_texels) : store_(sheets, most_texels) {}

    /// With every change made.
    CrowdStore& store() {
        if (count_ > 0) {
            flush();
            burst_ = 0;
        }
        return store_;
    }

    /// These are as in `CrowdStore`. A new sprite has no attributes.
    SpriteId add(const Sprite& sprite) {
        const auto index = static_cast<std::uint32_t>(next_index());
        const bool is_appended = index == store_.index_count();
        const std::uint32_t track = store_.acquire_track(sprite, index);
        const SpriteId id = store_.claim_next_index();
        if (is_appended) {
            store_.occupy(index, sprite, track, {});
            return id;
        }
        const bool replaces =
            count_ > 0 && edits_[count_ - 1].kind == Edit::remove && edits_[count_ - 1].index == index;
        count_ -= replaces ? 1 : 0;
        push(replaces ? Edit::replace : Edit::add, index, track).sprite = sprite;
        return id;
    }
    void set(std::uint32_t index, const Sprite& sprite) {
        push(Edit::set, index, store_.acquire_track(sprite, index)).sprite = sprite;
    }
    void set_position(std::uint32_t index, Vec2 position) { push(Edit::move, index).sprite.position = position; }
    void remove(std::uint32_t index) {
        store_.give_up_index(index);
        push(Edit::remove, index);
    }
    [[nodiscard]] bool contains(SpriteId id) const { return store_.contains(id); }
    [[nodiscard]] std::size_t size() const { return store_.size(); }
    [[nodiscard]] std::size_t next_index() const { return store_.next_index(); }

private:
    struct Edit {
        enum Kind { add, replace, set, move, remove } kind;
        std::uint32_t index;
        std::uint32_t track;
        Sprite sprite;
    };

    Edit& push(Edit::Kind kind, std::uint32_t index, std::uint32_t track = 0) {
        if (count_ == edits_.size()) {
            flush();
        }
        Edit& edit = edits_[count_++];
        edit.kind = kind;
        edit.index = index;
        edit.track = track;
        return edit;
    }
    void flush();

    CrowdStore store_;
    std::array<Edit, 32> edits_;
    std::size_t count_ = 0;
    /// How many were made since the store was last asked for.
    std::size_t burst_ = 0;
};

} // namespace flipbook::detail
