#pragma once

#include "render/targets/picture_passes.hpp"

namespace flipbook::detail {

/// A render target's pixels.
struct TargetPicture {
    /// It is made anew, and clear, in each context and at each size.
    const Offscreen& offscreen(const Device& gl);

    /// Without the border.
    Size size{};
    bool has_depth = false;
    /// Pixels all round, which only `RenderTarget::show` shows.
    int border = 0;
    /// Grows with each change of the pixels.
    std::uint64_t version = 1;
    std::optional<Offscreen> current{};
    int generation = 0;
    /// Its framebuffer is bound, and must not be made anew.
    bool is_being_painted = false;
};

/// The render targets that are drawn as sprites. Each has a sheet, whose tiles the GPU fills when a draw needs them. So
/// any number share a draw, with every feature of a sprite.
class TargetSheets {
public:
    TargetSheets(const Device& gl, const SheetStore& sheets, const SheetTextures& textures, Programs& programs,
                 QuadDrawer& quads)
        : gl_(gl), sheets_(sheets), textures_(textures), programs_(programs), quads_(quads) {}

    /// For the first context or a new one.
    void restart() { passes_.reset(); }
    [[nodiscard]] PicturePasses& passes() { return passes_ ? *passes_ : passes_.emplace(gl_, programs_, quads_); }

    /// A sheet for a picture of that size.
    static Sheet sheet_for(Size size, std::optional<Filter> filter);
    /// The id has such a sheet.
    void add(const std::shared_ptr<TargetPicture>& picture, SheetId id) { shown_.push_back({picture, id}); }
    /// Calls `release(id)` for each target that is gone.
    template <class Release> void drop_unused(Release release) {
        std::erase_if(shown_, [&](const Shown& shown) {
            const bool is_gone = shown.picture.expired();
            if (is_gone) {
                release(shown.id);
            }
            return is_gone;
        });
    }
    /// As `QuadDrawer::CopyTargets`.
    void copy_changed(Filter of_draw, BindingGuard& bindings);
    /// So that a target that is drawn into itself shows its last picture, whether or not a draw has shown that.
    void copy_before_paint(SheetId id, TargetPicture& picture);

private:
    struct Shown {
        std::weak_ptr<TargetPicture> picture;
        SheetId id;
        /// How things stood at the last copy.
        std::uint64_t version = 0;
        std::uint64_t moves = 0;
        std::size_t levels = 0;
    };

    void copy_if_changed(Shown& shown, TargetPicture& picture, std::size_t levels, BindingGuard& bindings);

    const Device& gl_;
    const SheetStore& sheets_;
    const SheetTextures& textures_;
    Programs& programs_;
    QuadDrawer& quads_;
    std::optional<PicturePasses> passes_;
    std::vector<Shown> shown_;
};

} // namespace flipbook::detail
