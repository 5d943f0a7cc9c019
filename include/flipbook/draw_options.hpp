#pragma once

#include <flipbook/lighting.hpp>
#include <flipbook/motion.hpp>
#include <flipbook/sprite.hpp>
#include <flipbook/sprite_extras.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace flipbook {

/// Which way sprites face in a 3D scene.
enum class Facing : std::uint8_t {
    /// They lie along the world's x and y axes.
    plane,
    /// They are parallel to the screen, as sparks and labels are.
    camera,
    /// They stand along `DrawOptions::vertical`, and turn about it toward the camera, as trees and monsters do.
    upright,
};

/// What a draw does with the depth buffer. The last two need one, and cut sprites out: each pixel is either
/// dropped or opaque.
enum class Depth : std::uint8_t {
    /// It is tested if the host has the test on, and never written.
    test,
    /// It is tested with the host's depth function, and written.
    write,
    /// It stands in for sorting: layers and `sort` become depths, so the CPU sorts nothing. Clear it to 1 first.
    /// For 2D views only.
    order,
};

/// A fragment shader of the host's, in one renderer. The default means none.
class ShaderId {
public:
    bool operator==(const ShaderId&) const = default;

private:
    friend struct detail::Access;
    std::uint32_t serial_ = 0;
};

/// For `Renderer::compile`.
struct ShaderOptions {
    /// How far past its frame, in texels, a sprite's shader is run: room for an outline or a glow. 0 to 1024.
    float margin = 0;
};

/// What a draw must know about the framebuffer that it goes to.
struct DrawTarget {
    /// The size given to `glViewport`.
    Size viewport{};
    /// Whether it has more than one sample a pixel.
    bool multisampled = false;
    /// Whether colours are encoded to sRGB as they are written.
    bool srgb = false;
};

/// How one draw works.
struct DrawOptions {
    /// For the sprites whose sheet has no filter of its own.
    Filter filter = Filter::nearest;
    /// The order within each layer.
    Sort sort = Sort::layer;
    /// Moves the view by whole pixels only, and puts unrotated sprites of whole-number scale on whole pixels.
    bool snap = false;
    /// One of your own, from `Renderer::compile`.
    ShaderId shader{};
    /// Up to 64 values for the shader's `vec4 parameters[16]`; the rest are 0.
    std::span<const float> parameters{};
    /// If false, the draw neither reads nor puts back the GL state that it changes; see docs/embedding.md.
    bool restore_state = true;
    /// If given, GL is not asked. With `restore_state` false too, a draw asks only whether its context is current.
    std::optional<DrawTarget> target{};
    /// The third coordinate of each sprite of a `Renderer::draw`; 0 for all if empty.
    std::span<const float> z{};
    /// Which way the sprites face in a 3D scene.
    Facing facing = Facing::plane;
    /// Unless `facing` is `plane`, the direction in the world that takes the place of a sprite's +y.
    std::array<float, 3> vertical{0, 1, 0};
    /// What it does with the depth buffer.
    Depth depth = Depth::test;
    /// Unless `depth` is `test`, pixels less opaque than this are dropped. Above 0, and at most 1.
    float cutout = 0.5F;
    /// Whether the framebuffer encodes colours to sRGB, for a driver that misreports it. It overrides `target`.
    std::optional<bool> srgb{};
    /// One for each sprite of a `Renderer::draw`, or none.
    std::span<const SpriteExtras> extras{};
    /// The OpenGL names of up to three 2D textures, for the shader's `sampler2D flipbook_textures[3]`.
    std::span<const std::uint32_t> textures{};
    /// Without it, sprites show their own colours.
    std::optional<Lighting> lighting{};
    /// For a view that is a matrix. A `Camera` or a `SpriteList` says this itself.
    YAxis y_axis = YAxis::down;
    /// One for each sprite of an array, or none. Each sprite is drawn as `moved` gives it.
    std::span<const Motion> motions{};
};

/// Which sprites a pick looks at, and in what order.
struct PickOptions {
    /// The one that they are drawn with.
    Sort sort = Sort::layer;
    /// Sprites below this layer, or above `highest_layer`, are passed over.
    std::int16_t lowest_layer = INT16_MIN;
    std::int16_t highest_layer = INT16_MAX;
    /// As `DrawOptions::extras`. Picking follows `sort_y`, `crop` and `palette`.
    std::span<const SpriteExtras> extras{};
    /// The matrix that they are drawn with. If it is given, the point is a pixel of the `viewport`, from its top left.
    /// Without it, the point is one of the world, seen from where z is greater.
    std::optional<Mat4> view{};
    Size viewport{};
    /// This, `facing`, `vertical`, `depth` and `cutout` are as in `DrawOptions`.
    std::span<const float> z{};
    Facing facing = Facing::plane;
    std::array<float, 3> vertical{0, 1, 0};
    Depth depth = Depth::test;
    float cutout = 0.5F;
    /// The one that they are drawn with. A `SpriteList` says this itself.
    YAxis y_axis = YAxis::down;
    /// As `DrawOptions::motions`.
    std::span<const Motion> motions{};
};

/// Where some work was done.
enum class Processor : std::uint8_t {
    /// In flipbook's own code.
    cpu,
    /// In compute shaders.
    gpu,
};

/// What a draw did.
struct DrawStats {
    /// Sprites that reached the GPU: the others were invisible, off screen, hidden or skipped. What compute shaders
    /// then cull still counts.
    std::size_t drawn = 0;
    /// Sprites with a stale sheet id or a number that is not finite, or whose sheet lacks their clip. `Renderer::draw`
    /// notices the last only in view. Sprites in a group that has such a number or mask count, and so do such lights.
    std::size_t skipped = 0;
    /// At most 1, unless sprites multiply or screen on a device with no dual-source blending, or more are in view than
    /// the device can hold at once. Draws into flipbook's own textures, such as the lights', do not count.
    int draw_calls = 0;
    /// All that the draw sent about its sprites.
    std::size_t upload_bytes = 0;
    /// Where the order of drawing was made; nothing if there was no need to sort.
    std::optional<Processor> sorted_on{};
};

} // namespace flipbook
