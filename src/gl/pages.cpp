#include "gl/pages.hpp"

#include "gl/transfer_guard.hpp"

namespace flipbook::detail {
namespace {

Object sampler_with(const Device& gl, GLint filter) {
    Object sampler(gl, Object::sampler);
    gl.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

} // namespace

Pages::Pages(const Device& gl, bool bgra)
    : gl_(gl), bgra_(bgra), nearest_(sampler_with(gl, GL_NEAREST)), linear_(sampler_with(gl, GL_LINEAR)) {}

void Pages::send(Atlas& atlas) {
    if (atlas.unsent().empty()) {
        return;
    }
    const TransferGuard guard(gl_, TransferGuard::to_gl);
    // llvmpipe's rectangle path reads BGRA only, which Mesa picks for an unsized format given BGRA data.
    const GLenum format = bgra_ ? GL_BGRA : GL_RGBA;
    if (size_ != atlas.pages()[0].size()) {
        size_ = atlas.pages()[0].size();
        textures_.clear();
    }
    while (textures_.size() > atlas.pages().size()) {
        textures_.pop_back();
    }
    while (textures_.size() < atlas.pages().size()) {
        gl_.BindTexture(GL_TEXTURE_2D, textures_.emplace_back(gl_, Object::texture));
        // With the default filter a driver would make room for mipmaps.
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        gl_.TexImage2D(GL_TEXTURE_2D, 0, bgra_ ? GL_RGBA : GL_RGBA8, size_.width, size_.height, 0, format,
                       GL_UNSIGNED_BYTE, nullptr);
    }
    std::vector<Color> texels;
    for (const Tile* tile : atlas.unsent()) {
        const Rect spot = tile->padded();
        padded_texels(*tile, bgra_, texels);
        gl_.BindTexture(GL_TEXTURE_2D, textures_[tile->page]);
        gl_.TexSubImage2D(GL_TEXTURE_2D, 0, spot.x, spot.y, spot.width, spot.height, format, GL_UNSIGNED_BYTE,
                          texels.data());
    }
    atlas.unsent().clear();
}

void Pages::bind(int page, bool linear) const {
    gl_.BindTexture(GL_TEXTURE_2D, textures_[page]);
    gl_.BindSampler(0, linear ? linear_ : nearest_);
}

} // namespace flipbook::detail
