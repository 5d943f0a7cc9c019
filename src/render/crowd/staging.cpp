#include "render/crowd/staging.hpp"

#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

constexpr int draws_until_freed = 120;

} // namespace

std::byte* Staging::open(const PagedRows& array, TableRange rows, BindingGuard& bindings) {
    if (way_ == Streaming::texture || waiting_ != nullptr) {
        return nullptr;
    }
    const std::size_t bytes = bytes_for(rows.count * array.row_bytes());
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
        const auto twin = reinterpret_cast<std::uintptr_t>(array.bytes_of(rows.first));
        waiting_ = buffer.get();
        waiting_offset_ = (twin - reinterpret_cast<std::uintptr_t>(room)) % cache_line_bytes;
        waiting_rows_ = rows;
        waiting_bytes_ = rows.count * array.row_bytes();
        return room + waiting_offset_;
    }
    return nullptr;
}

std::size_t Staging::send(const DataTexture& target, BindingGuard& bindings) {
    if (waiting_ == nullptr) {
        if (idle_draws_ < draws_until_freed && ++idle_draws_ == draws_until_freed) {
            buffers_ = {};
        }
        return 0;
    }
    const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
    target.bind(bindings);
    target.write_from(waiting_->name(), waiting_offset_, waiting_rows_.first, waiting_rows_.count);
    std::exchange(waiting_, nullptr)->fence().set();
    idle_draws_ = 0;
    return waiting_bytes_;
}

} // namespace flipbook::detail
