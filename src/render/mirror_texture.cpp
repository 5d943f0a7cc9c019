#include "render/mirror_texture.hpp"
#include "base/message.hpp"
#include "gl/object.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

/// Each call costs a driver microseconds. Past this many, nearby changes go as one, with the rows between them.
constexpr std::size_t most_sends = 2048;
constexpr std::size_t bytes_always_joined = 256;

} // namespace

MirrorTexture::MirrorTexture(const Device& gl, const DeviceLimits& limits, GLuint unit, std::size_t row_bytes)
    : gl_(gl), limits_(limits), unit_(unit), row_bytes_(row_bytes), texels_a_row_(texels_for(row_bytes)) {}

std::size_t MirrorTexture::gap_to_join(const RowSet& unsent) const {
    for (std::size_t gap = bytes_always_joined / row_bytes_;; gap *= 2) {
        std::size_t sends = 0;
        unsent.for_each_range(gap, [&](TableRange /*range*/) { ++sends; });
        if (sends <= most_sends) {
            return gap;
        }
    }
}

void MirrorTexture::bind_with_room(std::size_t rows, BindingGuard& bindings) {
    if (!texture_ || texture_->capacity() < rows * texels_a_row_) {
        const std::size_t texels = std::min((rows + rows / 16 + 1) * texels_a_row_, limits_.texture_texels());
        std::optional<DataTexture> grown =
            DataTexture::try_to_make(gl_, limits_, unit_, texels, bindings, row_bytes_ / texels_a_row_);
        if (!grown) {
            fail(ErrorCode::over_limit, "the driver has no memory for ", rows * row_bytes_, " more bytes of a crowd");
        }
        texture_.emplace(std::move(*grown));
        is_blank_ = true;
    }
    texture_->bind(bindings);
}

const DataTexture& MirrorTexture::overwrite(std::size_t rows, BindingGuard& bindings) {
    bind_with_room(rows, bindings);
    is_blank_ = false;
    return *texture_;
}

std::size_t MirrorTexture::send_bytes(std::span<const std::byte> bytes, RowSet& unsent, BindingGuard& bindings) {
    const std::size_t rows = bytes.size() / row_bytes_;
    bind_with_room(rows, bindings);
    if (is_blank_) {
        unsent.insert_range(0, rows);
        is_blank_ = false;
    }
    std::size_t sent_rows = 0;
    if (!unsent.empty()) {
        const TransferGuard transfer(gl_, TransferGuard::to_gl, bindings.restores());
        unsent.for_each_range(gap_to_join(unsent), [&](TableRange range) {
            // The array may have shrunk since a row was marked.
            const std::size_t first = std::min<std::size_t>(range.first, rows);
            const std::size_t count = std::min<std::size_t>(range.count, rows - first);
            texture_->write(first * texels_a_row_, count * texels_a_row_, bytes.data() + first * row_bytes_);
            sent_rows += count;
        });
        unsent.clear();
    }
    return sent_rows * row_bytes_;
}

} // namespace flipbook::detail
