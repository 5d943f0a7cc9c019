#pragma once

#include "gl/offscreen.hpp"
#include "render/quad_drawer.hpp"

#include <flipbook/render_target.hpp>

namespace flipbook::detail {

/// The passes that read a render target's picture: into the atlas, into a blur, and into a texture for an interface.
/// It lasts for one context.
class PicturePasses {
public:
    PicturePasses(const Device& gl, Programs& programs, QuadDrawer& quads)
        : gl_(gl), programs_(programs), quads_(quads) {}

    /// Fills the tiles of those mipmap levels, and their padding, with the part of the picture inside `border`.
    void copy_to_atlas(const Offscreen& picture, int border, const SheetTextures& textures,
                       std::span<const AtlasTiles> levels, BindingGuard& bindings);
    /// Replaces the picture with its blur, or with `glow` adds that of its bright parts.
    void blur(const Offscreen& picture, float radius, const GlowOptions* glow, BindingGuard& bindings);
    /// Writes the part inside `border` upright, and not premultiplied.
    void straighten(const Offscreen& picture, int border, const Offscreen& into, BindingGuard& bindings);

private:
    class Pass;
    /// Each uniform is explained in shaders/targets/.
    struct Linked {
        const Device& gl;
        Object object;
        Uniform<Matrix2> pixel_to_uv{gl, object, "pixel_to_uv"};
        Uniform<Vec2> first_uv{gl, object, "first_uv"};
        Uniform<std::array<float, 4>> uv_limits{gl, object, "uv_limits"};
        Uniform<float> level{gl, object, "level"};
        Uniform<float> gain{gl, object, "gain"};
        Uniform<Vec2> along{gl, object, "along"};
        Uniform<float> shrinking{gl, object, "shrinking"};
        Uniform<float> deviation{gl, object, "deviation"};
        Uniform<float> threshold{gl, object, "threshold"};
        Uniform<std::array<float, 4>> part{gl, object, "part"};
    };

    Linked& use(std::optional<Linked>& program, const ShaderFiles& files, BindingGuard& bindings);
    /// One of the two, of at least that size.
    const Offscreen& scratch(std::size_t which, Size size);

    const Device& gl_;
    Programs& programs_;
    QuadDrawer& quads_;
    Object framebuffer_{gl_, Object::framebuffer};
    std::optional<Linked> resampling_;
    std::optional<Linked> blurring_;
    std::optional<Linked> straightening_;
    std::array<std::optional<Offscreen>, 2> scratch_;
};

/// Binds the picture on that unit, with that filter for shrinking, and the like for enlarging.
void bind_picture(const Device& gl, const Offscreen& picture, GLuint unit, GLint filter, BindingGuard& bindings);

} // namespace flipbook::detail
