#include "render/crowd/position_staging.hpp"

namespace flipbook::detail {
namespace {

/// Fewer stay in the cache, where a second copy costs less than a fence.
constexpr std::size_t worth_staging = 16'384;
constexpr int most_idle_draws = 120;

} // namespace

Vec2* PositionStaging::open(TableRange rows, const Vec2* twin, BindingGuard& bindings) {
    if (way_ == Streaming::texture || rows.count < worth_staging || waiting_ != nullptr) {
        return nullptr;
    }
    const std::size_t bytes = bytes_for(rows);
    for (std::unique_ptr<MappedBuffer>& buffer : buffers_) {
        if (buffer && !buffer->fence().has_passed()) {
            continue;
        }
        if (!buffer || buffer->capacity() < bytes) {
            // The spare sixteenth lets a crowd grow for a while.
            buffer = std::make_unique<MappedBuffer>(gl_, way_, bytes + bytes / 16, bindings);
        }
        std::byte* const room = buffer->open(0, bytes, bindings);
        if (room == nullptr) {
            buffer.reset();
            break;
        }
        waiting_ = buffer.get();
        waiting_offset_ =
            (reinterpret_cast<std::uintptr_t>(twin) - reinterpret_cast<std::uintptr_t>(room)) % cache_line_bytes;
        waiting_rows_ = rows;
        return reinterpret_cast<Vec2*>(room + waiting_offset_);
    }
    return nullptr;
}

std::size_t PositionStaging::send(MirrorTexture& column, BindingGuard& bindings) {
    if (waiting_ == nullptr) {
        idle_draws_ = std::min(idle_draws_ + 1, most_idle_draws);
        if (idle_draws_ == most_idle_draws) {
            buffers_ = {};
        }
        return 0;
    }
    column.copy_from(waiting_->name(), waiting_offset_, waiting_rows_, bindings);
    std::exchange(waiting_, nullptr)->fence().set();
    idle_draws_ = 0;
    return waiting_rows_.count * sizeof(Vec2);
}

} // namespace flipbook::detail
