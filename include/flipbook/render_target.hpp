#pragma once

#include <flipbook/renderer.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace flipbook {

/// For `RenderTarget::glow`.
struct GlowOptions {
    /// How far it spreads, as for `RenderTarget::blur`.
    float radius = 8;
    /// Only what is brighter than this glows. From 0 up to, but not including, 1.
    float threshold = 0.6F;
    /// Multiplies the glow. At least 0.
    float strength = 1;
};

/// A picture on the GPU to draw into, and then to draw as a sprite.
/// The renderer's context must be current for every call that is not const.
class FLIPBOOK_API RenderTarget {
public:
    /// Throws if the size is past the device's largest texture. It starts transparent, and so it is again after
    /// `Renderer::restore`.
    RenderTarget(Renderer& renderer, Size size, bool depth_buffer = false);
    RenderTarget(RenderTarget&& other) noexcept;
    RenderTarget& operator=(RenderTarget&& other) noexcept;
    ~RenderTarget();

    /// Clears the picture, and sends to it all that `draws` draws. Then it puts back the framebuffer, the viewport
    /// and the scissor test.
    void paint(Color background, const std::function<void()>& draws);
    /// A Gaussian blur of the picture. The radius is its standard deviation in pixels, as in CSS, from 0 to 256.
    void blur(float radius);
    /// Adds a blurred copy of the picture's bright parts to it.
    void glow(const GlowOptions& options = {});
    /// Any other size clears the picture. Its sprites go on showing it.
    void resize(Size size);

    /// A copy of `like` that shows the picture as it is at each draw, with its pivot in the middle. The first call
    /// throws if the atlas has no room for it. All of its rectangle can be picked.
    [[nodiscard]] Sprite sprite(const Sprite& like = {}) &;
    /// For its sprites and for `ui_texture`, as `SheetOptions::filter` is.
    void set_filter(std::optional<Filter> filter);
    /// Draws the picture in the middle of the current viewport, at the largest whole scale that fits, or else at 1.
    void show();
    /// Gives the camera to paint with: this one, with the picture as its viewport, moved onto a whole pixel. `show` and
    /// `to_picture` then make up for the move, so the view glides. The first call clears the picture, and gives its
    /// framebuffer one more pixel all round.
    [[nodiscard]] Camera follow(const Camera& camera);

    /// In pixels.
    [[nodiscard]] Size size() const;
    /// Turns a pixel of the viewport that it is shown in, such as the cursor's, into one that was painted: a point for
    /// the `to_world` of the camera that painted it.
    [[nodiscard]] Vec2 to_picture(Vec2 pixel, Size viewport) const;
    /// Its pixels. It waits for the GPU.
    [[nodiscard]] Image read();
    /// For `DrawOptions::textures`. Its colours are premultiplied, and its first row is the bottom one.
    [[nodiscard]] std::uint32_t texture();
    /// For `ImGui::Image` and the like: a texture whose first row is the top one, and whose colours are not
    /// premultiplied. Ask again after each change, which this then copies within the GPU.
    [[nodiscard]] std::uint32_t ui_texture();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace flipbook
