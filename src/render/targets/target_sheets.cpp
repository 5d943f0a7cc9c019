#include "render/targets/target_sheets.hpp"

namespace flipbook::detail {

const Offscreen& TargetPicture::offscreen(const Device& gl) {
    const Size wanted{size.width + 2 * border, size.height + 2 * border};
    if (!current || generation != gl.generation || current->size() != wanted) {
        current = Offscreen(gl, wanted, has_depth);
        generation = gl.generation;
        ++version;
    }
    return *current;
}

Sheet TargetSheets::sheet_for(Size size, std::optional<Filter> filter) {
    SheetData data;
    data.source = "(render target)";
    data.pictures = {picture_on_gpu(size)};
    data.frames = {{"picture", size, whole(size), pivot_at({0.5, 0.5}, size)}};
    data.clips = {{"picture", {0}}};
    data.filter = filter;
    return validated(std::move(data), ErrorCode::invalid_argument);
}

void TargetSheets::copy_if_changed(Shown& shown, TargetPicture& picture, std::size_t levels, BindingGuard& bindings) {
    const Offscreen& offscreen = picture.offscreen(gl_);
    if (shown.version != picture.version || shown.moves != textures_.target_moves() || shown.levels < levels) {
        passes().copy_to_atlas(offscreen, picture.border, textures_,
                               std::span(sheets_.require(shown.id).mip_levels).first(levels), bindings);
        shown = {shown.picture, shown.id, picture.version, textures_.target_moves(), levels};
    }
}

void TargetSheets::copy_changed(Filter of_draw, BindingGuard& bindings) {
    for (Shown& shown : shown_) {
        if (const std::shared_ptr<TargetPicture> picture = shown.picture.lock()) {
            const UploadedSheet& sheet = sheets_.require(shown.id);
            copy_if_changed(shown, *picture, averages(sheet.filter().value_or(of_draw)) ? sheet.mip_levels.size() : 1,
                            bindings);
        }
    }
}

void TargetSheets::copy_before_paint(SheetId id, TargetPicture& picture) {
    Shown& shown = *std::find_if(shown_.begin(), shown_.end(), [&](const Shown& one) { return one.id == id; });
    if (shown.version != picture.version) {
        BindingGuard bindings(gl_);
        copy_if_changed(shown, picture, std::clamp<std::size_t>(shown.levels, 1, sheets_.require(id).mip_levels.size()),
                        bindings);
    }
}

} // namespace flipbook::detail
