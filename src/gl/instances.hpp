#pragma once

#include "batch/batcher.hpp"
#include "gl/device.hpp"

namespace flipbook::detail {

/// The instance buffer and the draw call. Use it inside a `BindingGuard`.
class Instances {
public:
    explicit Instances(const Device& gl);

    /// Null if the driver has no memory for it.
    [[nodiscard]] std::byte* map(std::size_t bytes);
    void unmap(std::size_t written_from, std::size_t bytes);
    void draw(const Run& run, Layout layout, bool integer_uv);

private:
    const Device& gl_;
    Object vertex_array_;
    Object indices_;
    Object buffer_;
    std::size_t capacity_ = 0;
};

} // namespace flipbook::detail
