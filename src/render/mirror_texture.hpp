#pragma once

#include "gl/data_texture.hpp"
#include "render/mirrored_array.hpp"

#include <optional>

namespace flipbook::detail {

/// The GPU's copy of an array, which is sent only the rows that have changed.
class MirrorTexture {
public:
    MirrorTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t row_bytes);

    [[nodiscard]] std::size_t most_rows() const { return limits_.texture_texels() / texels_a_row_; }
    [[nodiscard]] bool holds(std::size_t rows) const {
        return texture_ && texture_->capacity() >= rows * texels_a_row_;
    }
    /// A blank texture with room for `rows`; nothing if the driver refuses it. It takes the context's error flags.
    [[nodiscard]] std::optional<DataTexture> allocate(std::size_t rows, BindingGuard& bindings) const;
    /// The next `send` sends every row.
    void adopt(DataTexture texture);

    /// Sends the unsent rows, clears those, and leaves the texture bound. It grows if it must, and throws if the
    /// driver refuses that. Returns the bytes sent.
    template <class Row> std::size_t send(std::span<const Row> rows, RowSet& unsent, BindingGuard& bindings) {
        return send_bytes(std::as_bytes(rows), unsent, bindings);
    }
    template <class Row> std::size_t send(MirroredArray<Row>& column, BindingGuard& bindings) {
        return send<Row>(column.rows, column.unsent, bindings);
    }
    /// Fills rows that it holds from a buffer.
    void copy_from(GLuint buffer, std::size_t offset, TableRange rows, BindingGuard& bindings);
    /// For a sampler that the draw will not read: WebGL refuses it if a texture of another kind is there.
    void bind(BindingGuard& bindings) { bind_with_room(0, bindings); }

private:
    void bind_with_room(std::size_t rows, BindingGuard& bindings);
    std::size_t send_bytes(std::span<const std::byte> bytes, RowSet& unsent, BindingGuard& bindings);
    [[nodiscard]] std::size_t gap_to_join(const RowSet& unsent) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    GLuint unit_;
    std::size_t row_bytes_;
    std::size_t texels_a_row_;
    std::optional<DataTexture> texture_;
    bool is_blank_ = true;
};

} // namespace flipbook::detail
