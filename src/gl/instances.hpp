#pragma once

#include "batch/batcher.hpp"
#include "gl/programs.hpp"

namespace flipbook::detail {

/// The instance buffer and the draw call. Use it inside a `BindingGuard`.
class Instances {
public:
    /// llvmpipe sets each instance up as a draw of its own, so there many sprites go faster in blocks.
    static constexpr int block = 32;
    static constexpr std::size_t worth_blocks = 4096;

    explicit Instances(const Device& gl);

    /// Null if the driver has no memory for it.
    [[nodiscard]] std::byte* map(std::size_t bytes);
    void unmap(std::size_t written_from, std::size_t bytes);
    void draw(const Run& run, Layout layout, bool integer_uv);
    /// For instances without trimmings.
    void draw_blocks(const Run& run, const Program& program);

private:
    const Device& gl_;
    Object vertex_array_;
    Object indices_;
    Object buffer_;
    std::optional<Object> buffer_texture_;
    std::size_t capacity_ = 0;
};

} // namespace flipbook::detail
