#pragma once

#include "gl/data_texture.hpp"
#include "gl/mapped_buffer.hpp"
#include "render/crowd/paged_array.hpp"

namespace flipbook::detail {

/// Mapped buffers that one of a crowd's arrays is written to as it is streamed. The GPU copies it into the texture from
/// there, which spares the CPU the copy that a driver makes of ordinary memory.
class Staging {
public:
    /// Fewer stay in the cache, where a second copy costs less than a fence.
    static constexpr std::size_t least_rows = 16'384;

    /// `way` is that of the renderer's arrays. OpenGL ES sends those as textures, but may have buffer storage too.
    Staging(const Device& gl, Streaming way)
        : gl_(gl), way_(gl.es && gl.buffer_storage != nullptr ? Streaming::persistent : way) {}

    /// Calls `write` once: with room for those rows of the array, or with null if they had better be sent the ordinary
    /// way. The room starts at the same place in a cache line as the rows do.
    template <class Write> void stage(const PagedRows& array, TableRange rows, Write write) {
        BindingGuard bindings(gl_);
        std::byte* const room = open(array, rows, bindings);
        write(room);
        if (room != nullptr) {
            waiting_->close(bytes_for(waiting_bytes_), bindings);
        }
    }

    /// Sends what was staged, if anything, and returns its bytes. Call it before the array's other rows are sent.
    std::size_t send(const DataTexture& target, BindingGuard& bindings);

private:
    static std::size_t bytes_for(std::size_t bytes) { return texels_for(bytes) * texel_bytes + cache_line_bytes; }
    std::byte* open(const PagedRows& array, TableRange rows, BindingGuard& bindings);

    const Device& gl_;
    Streaming way_;
    /// When the GPU is behind on both, it sets the pace, and the CPU has time for the ordinary way.
    std::array<std::unique_ptr<MappedBuffer>, 2> buffers_;
    MappedBuffer* waiting_ = nullptr;
    TableRange waiting_rows_;
    std::size_t waiting_bytes_ = 0;
    std::size_t waiting_offset_ = 0;
    int idle_draws_ = 0;
};

} // namespace flipbook::detail
