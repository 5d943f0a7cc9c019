#pragma once

#include "crowd/kernels.hpp"
#include "gl/column_texture.hpp"
#include "gl/fence.hpp"
#include "gl/stream_buffer.hpp"

namespace flipbook::detail {

/// Mapped buffers that a crowd's positions are written to as they arrive. The GPU copies them into the column from
/// there, which spares the processor the copy that a driver makes of ordinary memory.
class PositionStaging {
public:
    PositionStaging(const Device& gl, const DeviceLimits& limits, Streaming way)
        : gl_(gl), limits_(limits), way_(way), slots_{{Slot(gl), Slot(gl)}} {}

    /// Calls `write` once: with room for the rows, or with null if they had better be sent the ordinary way.
    /// The room starts at the same place in a cache line as `twin`.
    template <class Write> void stage(TableRange rows, const Vec2* twin, Write write) {
        BindingGuard bindings(gl_);
        Vec2* const room = open(rows, twin, bindings);
        write(room);
        if (room != nullptr) {
            waiting_->buffer->close({{0, bytes_for(rows)}}, bindings);
        }
    }

    /// Sends what was staged, if anything, and returns its bytes. Call it before the column's other rows are sent.
    std::size_t send(ColumnTexture& column, BindingGuard& bindings);

private:
    struct Slot {
        explicit Slot(const Device& gl) : fence(gl) {}

        std::unique_ptr<StreamBuffer> buffer;
        std::size_t capacity = 0;
        Fence fence;
    };

    static std::size_t bytes_for(TableRange rows) {
        return words_for(rows.count * sizeof(Vec2)) * word_bytes + cache_line_bytes;
    }
    Vec2* open(TableRange rows, const Vec2* twin, BindingGuard& bindings);

    const Device& gl_;
    const DeviceLimits& limits_;
    Streaming way_;
    /// When the GPU is behind on both, it sets the pace, and the processor has time for the ordinary way.
    std::array<Slot, 2> slots_;
    Slot* waiting_ = nullptr;
    TableRange waiting_rows_;
    std::size_t waiting_offset_ = 0;
    int idle_draws_ = 0;
};

} // namespace flipbook::detail
