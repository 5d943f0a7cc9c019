#pragma once

#include "gl/data_texture.hpp"
#include "render/mirrored_array.hpp"

#include <optional>

namespace flipbook::detail {

/// The GPU's copy of a table, which is sent only the ranges of rows that have changed.
class MirrorTexture {
public:
    MirrorTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t row_bytes);

    /// Sends the unsent rows, clears those, and leaves the texture bound. It grows if it must, and throws if the
    /// driver refuses that. Returns the bytes sent.
    template <class Row> std::size_t send(std::span<const Row> rows, RowSet& unsent, BindingGuard& bindings) {
        return send_bytes(std::as_bytes(rows), unsent, bindings);
    }
    template <class Row> std::size_t send(MirroredArray<Row>& column, BindingGuard& bindings) {
        return send<Row>(column.rows, column.unsent, bindings);
    }
    /// For a pass that writes all of its first `rows` on the GPU. It grows or throws as `send` does.
    const DataTexture& overwrite(std::size_t rows, BindingGuard& bindings);
    [[nodiscard]] bool has_content() const { return !is_blank_; }
    /// It must have content.
    [[nodiscard]] GLuint name() const { return texture_->name(); }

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
