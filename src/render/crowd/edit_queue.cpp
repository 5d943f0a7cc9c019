#include "render/crowd/edit_queue.hpp"

namespace flipbook::detail {

HWY_NOINLINE bool EditQueue::will_contain(SpriteId id) const {
    if (!has_waiting_.load(std::memory_order_acquire)) {
        return store_.contains(id);
    }
    const std::scoped_lock lock(readers_);
    for (std::size_t i = count_; i-- > 0;) {
        if (edits_[i].id.index() == id.index()) {
            return edits_[i].id == id && edits_[i].kind != Edit::death;
        }
    }
    return store_.contains(id);
}

HWY_NOINLINE void EditQueue::flush() {
    const std::span<const Edit> edits = std::span(edits_).first(std::exchange(count_, 0));
    for (const Edit& edit : edits) {
        store_.prefetch(edit.id.index());
        if (edit.kind != Edit::change) {
            store_.prefetch_move(edit.id.index());
        }
    }
    for (const Edit& edit : edits) {
        const auto index = static_cast<std::uint32_t>(edit.id.index());
        switch (edit.kind) {
        case Edit::birth:
            store_.occupy(edit.id, edit.sprite, edit.track, {});
            break;
        case Edit::rebirth:
            store_.take_over(edit.id, edit.sprite, edit.track);
            break;
        case Edit::change:
            store_.set(index, edit.sprite, edit.track);
            break;
        case Edit::step:
            store_.set_position(index, edit.sprite.position);
            break;
        case Edit::death:
            store_.vacate(index);
            break;
        }
    }
}

} // namespace flipbook::detail
