#include "gl/position_staging.hpp"

namespace flipbook::detail {
namespace {

/// Fewer stay in the cache, where a second copy costs less than a fence.
constexpr std::size_t worth_staging = 16'384;
constexpr int most_idle_draws = 120;

} // namespace

Vec2* PositionStaging::open(TableRange rows, const Vec2* twin, BindingGuard& bindings) {
    if ((way_ != Streaming::persistent && way_ != Streaming::mapped_range) || rows.count < worth_staging ||
        waiting_ != nullptr) {
        return nullptr;
    }
    const std::size_t bytes = bytes_for(rows);
    for (Slot& slot : slots_) {
        if (!slot.fence.has_passed()) {
            continue;
        }
        if (slot.capacity < bytes) {
            // The spare sixteenth lets a crowd grow for a while.
            slot.buffer = StreamBuffer::make(gl_, limits_, way_, bytes + bytes / 16, bindings);
            slot.capacity = bytes + bytes / 16;
        }
        std::byte* const room = slot.buffer->open({0, bytes}, bindings);
        if (room == nullptr) {
            slot.capacity = 0;
            break;
        }
        waiting_ = &slot;
        waiting_offset_ =
            (reinterpret_cast<std::uintptr_t>(twin) - reinterpret_cast<std::uintptr_t>(room)) % cache_line_bytes;
        waiting_rows_ = rows;
        return reinterpret_cast<Vec2*>(room + waiting_offset_);
    }
    return nullptr;
}

std::size_t PositionStaging::send(ColumnTexture& column, BindingGuard& bindings) {
    if (waiting_ == nullptr) {
        idle_draws_ = std::min(idle_draws_ + 1, most_idle_draws);
        for (std::size_t i = 0; idle_draws_ == most_idle_draws && i < slots_.size(); ++i) {
            slots_[i].buffer.reset();
            slots_[i].capacity = 0;
        }
        return 0;
    }
    column.copy_from(waiting_->buffer->buffer(), waiting_offset_, waiting_rows_, bindings);
    std::exchange(waiting_, nullptr)->fence.set();
    idle_draws_ = 0;
    return waiting_rows_.count * sizeof(Vec2);
}

} // namespace flipbook::detail
