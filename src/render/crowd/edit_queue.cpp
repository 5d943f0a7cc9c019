#include "render/crowd/edit_queue.hpp"

namespace flipbook::detail {

HWY_NOINLINE void EditQueue::flush() {
    const std::span<const Edit> edits = std::span(edits_).first(std::exchange(count_, 0));
    // The check of an id cannot be put off. Once a burst of them has waited as long as it takes to read them all, we
    // do.
    const std::size_t long_burst = store_.index_count() / 256;
    if (std::exchange(burst_, burst_ + edits.size()) <= long_burst && burst_ > long_burst &&
        edits.size() == edits_.size()) {
        store_.prefetch_ids();
    }
    for (const Edit& edit : edits) {
        store_.prefetch(edit.index);
        if (edit.kind != Edit::set) {
            store_.prefetch_move(edit.index);
        }
    }
    for (const Edit& edit : edits) {
        switch (edit.kind) {
        case Edit::add:
            store_.occupy(edit.index, edit.sprite, edit.track, {});
            break;
        case Edit::replace:
            store_.take_over(edit.index, edit.sprite, edit.track);
            break;
        case Edit::set:
            store_.set(edit.index, edit.sprite, edit.track);
            break;
        case Edit::move:
            store_.set_position(edit.index, edit.sprite.position);
            break;
        case Edit::remove:
            store_.vacate(edit.index);
            break;
        }
    }
}

} // namespace flipbook::detail
