#pragma once

#include "gl/data_texture.hpp"
#include "render/atlas/sheet_store.hpp"

#include <optional>

namespace flipbook::detail {

/// The GPU's copy of a `SheetStore`: the atlas and the frame table. One page is a plain texture. More pages are
/// layers of texture arrays, all bound at once, so that sprites from any of them share a draw.
class SheetTextures {
public:
    SheetTextures(const Device& gl, const DeviceLimits& limits) : gl_(gl), limits_(limits) {}

    /// The two calls of `SheetMemory`. What is kept is copied within the GPU.
    [[nodiscard]] bool resize_pages(PageShape wanted);
    [[nodiscard]] bool resize_frame_table(std::size_t rows);
    /// Brings the textures up to date.
    void send(SheetStore& sheets, BindingGuard& bindings);
    /// For the first context or a new one: the next `send` sends everything.
    void restart(SheetStore& sheets, bool bgra);
    void bind(bool linear, BindingGuard& bindings);
    /// Makes a page the colour buffer of the bound framebuffer.
    void attach(int page) const;
    /// Grows whenever a render target's tile gets a new place, which `send` cannot fill.
    [[nodiscard]] std::uint64_t target_moves() const { return target_moves_; }

    /// Of every page.
    [[nodiscard]] Size page_size() const { return pages_.count > 0 ? pages_.size : Size{1, 1}; }
    /// How many texture arrays there are; 0 for a plain texture.
    [[nodiscard]] int banks() const { return pages_.count > 1 ? static_cast<int>(textures_.size()) : 0; }

private:
    [[nodiscard]] int layers_in(int bank, PageShape pages) const;
    [[nodiscard]] Object make_bank(int bank, PageShape pages, BindingGuard& bindings) const;
    void write_texels(PageShape pages, int page, Rect placement, const Color* texels) const;
    void send_tiles(Atlas& atlas, BindingGuard& bindings);
    void send_frames(SheetStore& sheets, BindingGuard& bindings);
    void set_filter(GLenum target) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    bool bgra_ = false;
    bool linear_ = false;
    std::uint64_t target_moves_ = 0;
    PageShape pages_;
    std::vector<Object> textures_;
    std::optional<DataTexture> frame_table_;
};

} // namespace flipbook::detail
