#pragma once

#include "formats/io/bytes.hpp"

#include <optional>

// Inline, because the editor asks this too and a shared library does not export it.
namespace flipbook::detail {

class PngChunks {
public:
    struct Chunk {
        std::string_view type;
        std::string_view data;
    };

    explicit PngChunks(std::string_view file) : rest_(file.size() > 8 ? file.substr(8) : "") {}

    /// Nothing once there is no whole chunk left.
    std::optional<Chunk> next() {
        const std::size_t length = big_endian_at(rest_, 0);
        if (rest_.size() < 12 || length > rest_.size() - 12) {
            return std::nullopt;
        }
        const Chunk chunk{rest_.substr(4, 4), rest_.substr(8, length)};
        rest_.remove_prefix(length + 12);
        return chunk;
    }

private:
    std::string_view rest_;
};

/// False also for an animation whose only frame is the PNG's own picture.
inline bool is_animated_png(std::string_view file) {
    std::uint32_t frames = 0;
    bool picture_is_a_frame = false;
    PngChunks chunks(file.starts_with("\x89PNG") ? file : "");
    for (auto chunk = chunks.next(); chunk && chunk->type != "IDAT"; chunk = chunks.next()) {
        frames = chunk->type == "acTL" ? big_endian_at(chunk->data, 0) : frames;
        picture_is_a_frame |= chunk->type == "fcTL";
    }
    return frames > (picture_is_a_frame ? 1U : 0U);
}

} // namespace flipbook::detail
