#include "render/targets/picture_passes.hpp"

#include "gl/pipeline_guard.hpp"

namespace flipbook::detail {

void bind_picture(const Device& gl, const Offscreen& picture, GLuint unit, GLint filter, BindingGuard& bindings) {
    bindings.texture(unit, GL_TEXTURE_2D, picture.texture());
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
}

/// While it lives, draws replace the pixels of a texture of ours.
class PicturePasses::Pass {
public:
    Pass(const PicturePasses& passes, BindingGuard& bindings)
        : gl_(passes.gl_), framebuffer_(gl_, passes.framebuffer_, {1, 1}),
          pipeline_(gl_, bindings.restores(), Depth::test) {
        pipeline_.set_blending(false);
        passes.quads_.bind_quads(bindings);
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    /// A texture that is still attached could not be freed.
    ~Pass() { attach(0); }

    void attach(GLuint texture) const {
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }
    void add_to_pixels() const {
        pipeline_.set_blending(true);
        gl_.set_blend_factors(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    }
    void cover(Rect pixels) const {
        gl_.Viewport(pixels.x, pixels.y, pixels.width, pixels.height);
        gl_.DrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr, 1);
    }

private:
    const Device& gl_;
    FramebufferGuard framebuffer_;
    PipelineGuard pipeline_;
};

PicturePasses::Linked& PicturePasses::use(std::optional<Linked>& program, const ShaderFiles& files,
                                          BindingGuard& bindings) {
    if (!program) {
        program.emplace(Linked{gl_, programs_.link_pass(files, bindings)});
    }
    bindings.program(program->object);
    return *program;
}

const Offscreen& PicturePasses::scratch(std::size_t which, Size size) {
    std::optional<Offscreen>& kept = scratch_[which];
    const Size had = kept ? kept->size() : Size{};
    if (size.width > had.width || size.height > had.height) {
        kept.emplace(gl_, Size{std::max(size.width, had.width), std::max(size.height, had.height)}, false);
    }
    return *kept;
}

void PicturePasses::copy_to_atlas(const Offscreen& picture, int border, const SheetTextures& textures,
                                  std::span<const AtlasTiles> levels, BindingGuard& bindings) {
    const Pass pass(*this, bindings);
    Linked& program = use(resampling_, resample_shaders, bindings);
    bind_picture(gl_, picture, picture_unit, GL_NEAREST, bindings);
    const Point texel{1.0 / picture.size().width, 1.0 / picture.size().height};
    const Point low = texel * border;
    const Point span = Point{1, 1} - low * 2;
    program.gain.set(1);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (level == 1) {
            gl_.GenerateMipmap(GL_TEXTURE_2D);
            bind_picture(gl_, picture, picture_unit, GL_LINEAR_MIPMAP_NEAREST, bindings);
        }
        const Tile& tile = levels[level].tiles()[0];
        const Point across{span.x / tile.picture.size.width, 0};
        // The picture's first row is its bottom one.
        const Point down{0, -span.y / tile.picture.size.height};
        const Affine to_uv =
            Affine{tile.is_transposed() ? down : across, tile.is_transposed() ? across : down, {low.x, 1 - low.y}} *
            Affine::shift(Vec2{-tile.x, -tile.y});
        const Vec2 least = (low + (across - down) * 0.5).rounded();
        program.pixel_to_uv.set({{to_uv.x_axis.rounded(), to_uv.y_axis.rounded()}});
        program.first_uv.set(to_uv.origin.rounded());
        program.uv_limits.set({least.x, least.y, 1 - least.x, 1 - least.y});
        program.level.set(static_cast<float>(level));
        textures.attach(tile.page);
        pass.cover(tile.padded());
    }
    // As `RenderTarget::texture` has it.
    bind_picture(gl_, picture, picture_unit, GL_NEAREST, bindings);
}

// Each of the two directions also shrinks the picture, as far as the blur hides. So a pixel costs about the same at any
// radius.
void PicturePasses::blur(const Offscreen& picture, float radius, const GlowOptions* glow, BindingGuard& bindings) {
    const int shrinking = std::max(static_cast<int>(radius / 3), 1);
    const Size full = picture.size();
    // With one more pixel all round, for the enlarging to read.
    const Size small{(full.width + shrinking - 1) / shrinking + 2, (full.height + shrinking - 1) / shrinking + 2};
    const Offscreen& across = scratch(0, {small.width, full.height});
    const Offscreen& both = scratch(1, small);
    const Pass pass(*this, bindings);

    Linked& blurring = use(blurring_, blur_shaders, bindings);
    const auto blur_along = [&](Vec2 direction, const Offscreen& from, Size from_size, const Offscreen& to,
                                Size to_size) {
        bindings.texture(picture_unit, GL_TEXTURE_2D, from.texture());
        blurring.along.set(direction);
        blurring.part.set({0, 0, static_cast<float>(from_size.width), static_cast<float>(from_size.height)});
        pass.attach(to.texture());
        pass.cover(whole(to_size));
    };
    blurring.shrinking.set(static_cast<float>(shrinking));
    // Enlarging blurs a little too.
    blurring.deviation.set(
        std::sqrt(std::max(radius * radius - static_cast<float>(shrinking * shrinking - 1) / 6, 1e-4F)));
    blurring.threshold.set(glow != nullptr ? glow->threshold : -1);
    blur_along({1, 0}, picture, full, across, {small.width, full.height});
    blurring.threshold.set(-1);
    blur_along({0, 1}, across, {small.width, full.height}, both, small);

    Linked& enlarging = use(resampling_, resample_shaders, bindings);
    bind_picture(gl_, both, picture_unit, GL_LINEAR, bindings);
    const Vec2 texel{1.0 / both.size().width, 1.0 / both.size().height};
    const Vec2 step = texel / static_cast<float>(shrinking);
    enlarging.pixel_to_uv.set({{Vec2{step.x, 0}, Vec2{0, step.y}}});
    enlarging.first_uv.set(texel);
    enlarging.uv_limits.set({0, 0, 1, 1});
    enlarging.level.set(0);
    enlarging.gain.set(glow != nullptr ? glow->strength : 1);
    if (glow != nullptr) {
        pass.add_to_pixels();
    }
    pass.attach(picture.texture());
    pass.cover(whole(full));
}

void PicturePasses::straighten(const Offscreen& picture, int border, const Offscreen& into, BindingGuard& bindings) {
    const Pass pass(*this, bindings);
    const auto edge = static_cast<float>(border);
    use(straightening_, straighten_shaders, bindings)
        .part.set({edge, edge, static_cast<float>(into.size().width), static_cast<float>(into.size().height)});
    bindings.texture(picture_unit, GL_TEXTURE_2D, picture.texture());
    pass.attach(into.texture());
    pass.cover(whole(into.size()));
}

} // namespace flipbook::detail
