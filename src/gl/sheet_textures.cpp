#include "gl/sheet_textures.hpp"

#include "atlas/tile_texels.hpp"
#include "gl/transfer_guard.hpp"

namespace flipbook::detail {

void SheetTextures::send(SheetStore& sheets, BindingGuard& bindings) {
    if (!sheets.atlas().unsent().empty()) {
        send_tiles(sheets.atlas(), bindings);
    }
    send_frames(sheets, bindings);
}

void SheetTextures::restart(SheetStore& sheets, bool bgra) {
    bgra_ = bgra;
    page_count_ = 0;
    textures_.clear();
    frame_table_.reset();
    sheets.atlas().mark_all_unsent();
}

void SheetTextures::set_filter() const {
    gl_.TexParameteri(target(), GL_TEXTURE_MIN_FILTER, linear_ ? GL_LINEAR : GL_NEAREST);
    gl_.TexParameteri(target(), GL_TEXTURE_MAG_FILTER, linear_ ? GL_LINEAR : GL_NEAREST);
}

void SheetTextures::allocate_pages(Size size, int count, BindingGuard& bindings) {
    page_size_ = size;
    page_count_ = count;
    textures_.clear();
    const GLint stored_as = bgra_ ? GL_RGBA : GL_RGBA8;
    const GLenum format = bgra_ ? GL_BGRA : GL_RGBA;
    for (int first = 0; first < count; first += limits_.pages_a_bank) {
        bindings.texture(first_atlas_unit, target(), textures_.emplace_back(gl_, Object::texture));
        set_filter();
        gl_.TexParameteri(target(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_.TexParameteri(target(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        // The mipmaps are tiles of their own, so that none bleeds into its neighbour.
        gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);
        if (count == 1) {
            gl_.TexImage2D(target(), 0, stored_as, size.width, size.height, 0, format, GL_UNSIGNED_BYTE, nullptr);
        } else {
            gl_.TexImage3D(target(), 0, stored_as, size.width, size.height,
                           std::min(count - first, limits_.pages_a_bank), 0, format, GL_UNSIGNED_BYTE, nullptr);
        }
    }
}

void SheetTextures::send_tiles(Atlas& atlas, BindingGuard& bindings) {
    const TransferGuard transfer(gl_, TransferGuard::to_gl);
    // Only a repack changes the pages, and then every tile is unsent.
    if (page_size_ != atlas.pages()[0].size() || page_count_ != std::ssize(atlas.pages())) {
        allocate_pages(atlas.pages()[0].size(), static_cast<int>(atlas.pages().size()), bindings);
    }
    const GLenum format = bgra_ ? GL_BGRA : GL_RGBA;
    std::vector<Color> texels;
    int bound = -1;
    for (const Tile* tile : atlas.unsent()) {
        const Rect spot = tile->padded();
        padded_texels(*tile, bgra_, texels);
        if (const int bank = tile->page / limits_.pages_a_bank; std::exchange(bound, bank) != bank) {
            bindings.texture(first_atlas_unit, target(), textures_[bank]);
        }
        if (page_count_ == 1) {
            gl_.TexSubImage2D(target(), 0, spot.x, spot.y, spot.width, spot.height, format, GL_UNSIGNED_BYTE,
                              texels.data());
        } else {
            gl_.TexSubImage3D(target(), 0, spot.x, spot.y, tile->page % limits_.pages_a_bank, spot.width, spot.height,
                              1, format, GL_UNSIGNED_BYTE, texels.data());
        }
    }
    atlas.unsent().clear();
}

void SheetTextures::send_frames(SheetStore& sheets, BindingGuard& bindings) {
    constexpr std::size_t words_an_entry = sizeof(FrameEntry) / word_bytes;
    const std::span<const FrameEntry> frames = sheets.frames();
    if (const std::size_t words = frames.size() * words_an_entry; !frame_table_ || frame_table_->capacity() < words) {
        frame_table_.emplace(gl_, limits_, frame_table_unit, std::min(2 * words, limits_.texture_words()), bindings);
        sheets.unsent_frames() = {{0, static_cast<std::uint32_t>(frames.size())}};
    }
    const TransferGuard transfer(gl_, TransferGuard::to_gl);
    frame_table_->bind(bindings);
    for (const TableRange rows : sheets.unsent_frames()) {
        frame_table_->write(rows.first * words_an_entry, rows.count * words_an_entry, &frames[rows.first]);
    }
    sheets.unsent_frames().clear();
}

void SheetTextures::bind(bool linear, BindingGuard& bindings) {
    if (frame_table_) {
        frame_table_->bind(bindings);
    }
    const bool changes_filter = std::exchange(linear_, linear) != linear;
    for (GLuint bank = 0; bank < textures_.size(); ++bank) {
        bindings.texture(first_atlas_unit + bank, target(), textures_[bank]);
        if (changes_filter) {
            set_filter();
        }
    }
}

} // namespace flipbook::detail
