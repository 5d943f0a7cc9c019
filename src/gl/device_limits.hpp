#pragma once

#include "base/memory.hpp"
#include "gl/binding_guard.hpp"

#include <algorithm>

namespace flipbook::detail {

/// How much the device holds. It is asked once, so that a draw need not.
struct DeviceLimits {
    /// `cap` is `RendererOptions::max_texture_size`.
    DeviceLimits(const Device& gl, int cap)
        : texture_side(gl.integer(GL_MAX_TEXTURE_SIZE)),
          // The frame table holds atlas positions in 16 bits, and halves of them too.
          page_side(std::min({texture_side, 16'384, cap > 0 ? cap : 16'384})), row_bits(texture_side >= 4096 ? 12 : 11),
          buffer_texture_texels(gl.es ? 0 : static_cast<std::size_t>(gl.integer(GL_MAX_TEXTURE_BUFFER_SIZE))) {
        // Drivers refuse a texture of much over a gibibyte, whatever its sides.
        constexpr int most_texels = 1 << 28;
        pages_a_bank = std::min(gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS), most_texels / (page_side * page_side));
    }

    [[nodiscard]] std::size_t texture_texels() const { return static_cast<std::size_t>(texture_side) << row_bits; }

    int texture_side;
    int page_side;
    /// A `DataTexture` is 2 to this power wide.
    int row_bits;
    /// 0 where there are no buffer textures.
    std::size_t buffer_texture_texels;
    /// A bank is one texture array of atlas pages.
    int pages_a_bank = 1;
};

} // namespace flipbook::detail
