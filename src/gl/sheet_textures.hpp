#pragma once

#include "batch/sheet_store.hpp"
#include "gl/word_texture.hpp"

#include <optional>

namespace flipbook::detail {

/// The GPU's copy of a `SheetStore`: the atlas and the frame table. One page is a plain texture. More pages are
/// layers of texture arrays, all bound at once, so that sprites from any of them share a draw.
class SheetTextures {
public:
    SheetTextures(const Device& gl, const DeviceLimits& limits, bool bgra) : gl_(gl), limits_(limits), bgra_(bgra) {}

    /// Brings the textures up to date.
    void send(SheetStore& sheets, BindingGuard& bindings);
    /// For a new context: the next `send` sends everything.
    void restart(SheetStore& sheets, bool bgra);
    void bind(bool linear, BindingGuard& bindings);

    /// Of every page.
    [[nodiscard]] Size page_size() const { return page_size_; }
    /// How many texture arrays there are; 0 for a plain texture.
    [[nodiscard]] int banks() const { return page_count_ > 1 ? static_cast<int>(textures_.size()) : 0; }

private:
    [[nodiscard]] GLenum target() const { return page_count_ > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }
    void allocate_pages(Size size, int count, BindingGuard& bindings);
    void send_tiles(Atlas& atlas, BindingGuard& bindings);
    void send_frames(SheetStore& sheets, BindingGuard& bindings);
    void set_filter() const;

    const Device& gl_;
    const DeviceLimits& limits_;
    bool bgra_;
    bool linear_ = false;
    Size page_size_{1, 1};
    int page_count_ = 0;
    std::vector<Object> textures_;
    std::optional<WordTexture> frame_table_;
};

} // namespace flipbook::detail
