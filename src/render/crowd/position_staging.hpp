#pragma once

#include "gl/mapped_buffer.hpp"
#include "render/crowd/kernels.hpp"
#include "render/mirror_texture.hpp"

namespace flipbook::detail {

/// Mapped buffers that a crowd's positions are written to as they arrive. The GPU copies them into the column from
/// there, which spares the CPU the copy that a driver makes of ordinary memory.
class PositionStaging {
public:
    /// `way` is that of the renderer's arrays. OpenGL ES sends those as textures, but may have buffer storage too.
    PositionStaging(const Device& gl, Streaming way)
        : gl_(gl), way_(gl.es && gl.buffer_storage != nullptr ? Streaming::persistent : way) {}

    /// Calls `write` once: with room for the rows, or with null if they had better be sent the ordinary way.
    /// The room starts at the same place in a cache line as `twin`.
    template <class Write> void stage(TableRange rows, const Vec2* twin, Write write) {
        BindingGuard bindings(gl_);
        Vec2* const room = open(rows, twin, bindings);
        write(room);
        if (room != nullptr) {
            waiting_->close(bytes_for(rows), bindings);
        }
    }

    /// Sends what was staged, if anything, and returns its bytes. Call it before the column's other rows are sent.
    std::size_t send(MirrorTexture& column, BindingGuard& bindings);

private:
    static std::size_t bytes_for(TableRange rows) {
        return texels_for(rows.count * sizeof(Vec2)) * texel_bytes + cache_line_bytes;
    }
    Vec2* open(TableRange rows, const Vec2* twin, BindingGuard& bindings);

    const Device& gl_;
    Streaming way_;
    /// When the GPU is behind on both, it sets the pace, and the CPU has time for the ordinary way.
    std::array<std::unique_ptr<MappedBuffer>, 2> buffers_;
    MappedBuffer* waiting_ = nullptr;
    TableRange waiting_rows_;
    std::size_t waiting_offset_ = 0;
    int idle_draws_ = 0;
};

} // namespace flipbook::detail
