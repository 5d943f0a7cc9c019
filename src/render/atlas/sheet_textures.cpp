#include "render/atlas/sheet_textures.hpp"

#include "base/message.hpp"
#include "gl/object.hpp"
#include "gl/offscreen.hpp"
#include "gl/transfer_guard.hpp"
#include "render/atlas/tile_texels.hpp"

namespace flipbook::detail {
namespace {

constexpr std::size_t texels_an_entry = sizeof(FrameEntry) / texel_bytes;

GLenum target_for(PageShape pages) {
    return pages.count > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

} // namespace

void SheetTextures::send(SheetStore& sheets, BindingGuard& bindings) {
    // Only in a new context is there anything to make.
    if ((!frame_table_ && !resize_frame_table(sheets.frames().size())) ||
        (pages_ != sheets.atlas().pages() && !resize_pages(sheets.atlas().pages()))) {
        fail(ErrorCode::over_limit, "the driver has no memory for the renderer's textures");
    }
    if (!sheets.atlas().unsent().empty()) {
        send_tiles(sheets.atlas(), bindings);
    }
    if (!sheets.unsent_frames().empty()) {
        send_frames(sheets, bindings);
    }
}

void SheetTextures::restart(SheetStore& sheets, bool bgra) {
    bgra_ = bgra;
    pages_ = {};
    textures_.clear();
    frame_table_.reset();
    sheets.atlas().mark_all_unsent();
    sheets.unsent_frames() = {{0, static_cast<std::uint32_t>(sheets.frames().size())}};
}

void SheetTextures::set_filter(GLenum target) const {
    gl_.TexParameteri(target, GL_TEXTURE_MIN_FILTER, linear_ ? GL_LINEAR : GL_NEAREST);
    gl_.TexParameteri(target, GL_TEXTURE_MAG_FILTER, linear_ ? GL_LINEAR : GL_NEAREST);
}

int SheetTextures::layers_in(int bank, PageShape pages) const {
    return std::clamp(pages.count - bank * limits_.pages_a_bank, 0, limits_.pages_a_bank);
}

Object SheetTextures::make_bank(int bank, PageShape pages, BindingGuard& bindings) const {
    Object texture(gl_, Object::texture);
    const GLenum target = target_for(pages);
    bindings.texture(first_atlas_unit, target, texture);
    set_filter(target);
    gl_.TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    // The mipmaps are tiles of their own, so that none bleeds into its neighbour.
    gl_.TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
    const GLint stored_as = bgra_ ? GL_RGBA : GL_RGBA8;
    const GLenum format = bgra_ ? GL_BGRA : GL_RGBA;
    const auto [width, height] = pages.size;
    if (target == GL_TEXTURE_2D) {
        gl_.TexImage2D(target, 0, stored_as, width, height, 0, format, GL_UNSIGNED_BYTE, nullptr);
    } else {
        gl_.TexImage3D(target, 0, stored_as, width, height, layers_in(bank, pages), 0, format, GL_UNSIGNED_BYTE,
                       nullptr);
    }
    // Some drivers look for the memory only when it is first written.
    write_texels(pages, 0, {0, 0, 1, 1}, &transparent);
    const Rect kept = intersection(whole(pages.size), whole(pages_.size));
    for (int layer = 0; layer < std::min(layers_in(bank, pages), layers_in(bank, pages_)) && !gl_.is_lost(); ++layer) {
        const CopySource source(gl_, textures_[bank], pages_.count > 1 ? std::optional(layer) : std::nullopt);
        if (target == GL_TEXTURE_2D) {
            gl_.CopyTexSubImage2D(target, 0, 0, 0, 0, 0, kept.width, kept.height);
        } else {
            gl_.CopyTexSubImage3D(target, 0, 0, 0, layer, 0, 0, kept.width, kept.height);
        }
    }
    return texture;
}

bool SheetTextures::resize_pages(PageShape wanted) {
    std::map<int, Object> made;
    int banks = 0;
    // The guards end first, since a texture that they put back may be one that is about to go.
    {
        BindingGuard bindings(gl_);
        const TransferGuard transfer(gl_, TransferGuard::to_gl);
        AllocationWatch watch(gl_);
        for (; layers_in(banks, wanted) > 0; ++banks) {
            if (wanted.size != pages_.size || target_for(wanted) != target_for(pages_) ||
                layers_in(banks, wanted) != layers_in(banks, pages_)) {
                made.emplace(banks, make_bank(banks, wanted, bindings));
            }
            if (watch.was_refused()) {
                return false;
            }
        }
    }
    std::vector<Object> old = std::exchange(textures_, {});
    for (int bank = 0; bank < banks; ++bank) {
        textures_.push_back(std::move(made.contains(bank) ? made.at(bank) : old[bank]));
    }
    pages_ = wanted;
    return true;
}

bool SheetTextures::resize_frame_table(std::size_t rows) {
    const std::size_t texels = rows * texels_an_entry;
    const std::size_t one_row = std::size_t{1} << limits_.row_bits;
    if (frame_table_ && texels <= frame_table_->capacity() && frame_table_->capacity() <= 4 * texels + one_row) {
        return true;
    }
    std::optional<DataTexture> fresh;
    {
        BindingGuard bindings(gl_);
        AllocationWatch watch(gl_);
        fresh.emplace(gl_, limits_, frame_table_unit, std::min(2 * texels, limits_.texture_texels()), bindings);
        if (frame_table_ && !gl_.is_lost()) {
            fresh->copy_from(*frame_table_);
        }
        if (watch.was_refused()) {
            return false;
        }
    }
    frame_table_.emplace(std::move(*fresh));
    return true;
}

void SheetTextures::write_texels(PageShape pages, int page, Rect placement, const Color* texels) const {
    const GLenum format = bgra_ ? GL_BGRA : GL_RGBA;
    if (pages.count == 1) {
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, placement.x, placement.y, placement.width, placement.height, format,
                          GL_UNSIGNED_BYTE, texels);
    } else {
        gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, placement.x, placement.y, page % limits_.pages_a_bank,
                          placement.width, placement.height, 1, format, GL_UNSIGNED_BYTE, texels);
    }
}

void SheetTextures::send_tiles(Atlas& atlas, BindingGuard& bindings) {
    const TransferGuard transfer(gl_, TransferGuard::to_gl);
    std::vector<Color> texels;
    int bound = -1;
    for (const Tile* tile : atlas.unsent()) {
        if (tile->picture.is_on_gpu) {
            ++target_moves_;
            continue;
        }
        padded_texels(*tile, bgra_, texels);
        if (const int bank = tile->page / limits_.pages_a_bank; std::exchange(bound, bank) != bank) {
            bindings.texture(first_atlas_unit, target_for(pages_), textures_[bank]);
        }
        write_texels(pages_, tile->page, tile->padded(), texels.data());
    }
    atlas.unsent().clear();
}

void SheetTextures::send_frames(SheetStore& sheets, BindingGuard& bindings) {
    const TransferGuard transfer(gl_, TransferGuard::to_gl);
    frame_table_->bind(bindings);
    for (const TableRange rows : sheets.unsent_frames()) {
        frame_table_->write(rows.first * texels_an_entry, rows.count * texels_an_entry, &sheets.frames()[rows.first]);
    }
    sheets.unsent_frames().clear();
}

void SheetTextures::attach(int page) const {
    const GLuint texture = textures_[page / limits_.pages_a_bank];
    if (pages_.count == 1) {
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    } else {
        gl_.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, page % limits_.pages_a_bank);
    }
}

void SheetTextures::bind(bool linear, BindingGuard& bindings) {
    if (frame_table_) {
        frame_table_->bind(bindings);
    }
    const bool changes_filter = std::exchange(linear_, linear) != linear;
    for (GLuint bank = 0; bank < textures_.size(); ++bank) {
        bindings.texture(first_atlas_unit + bank, target_for(pages_), textures_[bank]);
        if (changes_filter) {
            set_filter(target_for(pages_));
        }
    }
}

} // namespace flipbook::detail
