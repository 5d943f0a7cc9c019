#pragma once

#include <flipbook/playback.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace flipbook {

enum class Filter : std::uint8_t {
    nearest,
    linear,
    /// Crisp, even texels at any zoom; below scale 1 it averages, as `smooth` does.
    pixel_art,
    /// `linear` above scale 1; below, each pixel is the average of all it covers, so nothing shimmers.
    smooth,
};

/// Layers come first. Sprites that tie keep their order in the array, later ones in front.
enum class Sort : std::uint8_t {
    layer,
    /// Within a layer, a greater y is in front.
    y,
    /// Within a layer, a smaller y is in front.
    y_up,
};

/// A fragment shader of the host's, in one renderer. The default means none.
class ShaderId {
public:
    bool operator==(const ShaderId&) const = default;

private:
    friend struct detail::Access;
    std::uint32_t serial_ = 0;
};

/// What a draw must know about the framebuffer that it goes to.
struct DrawTarget {
    /// The size given to `glViewport`.
    Size viewport{};
    bool multisampled = false;
    /// Whether colours are encoded to sRGB as they are written.
    bool srgb = false;
};

struct DrawOptions {
    Filter filter = Filter::nearest;
    Sort sort = Sort::layer;
    /// Moves the view by whole pixels only, and puts sprites of whole-number scale on whole pixels.
    bool snap = false;
    ShaderId shader{};
    /// Up to 64 values for the shader's `vec4 parameters[16]`; the rest are 0.
    std::span<const float> parameters{};
    /// If false, the draw neither reads nor puts back the GL state that it changes; see docs/embedding.md.
    bool restore_state = true;
    /// If given, GL is not asked. With `restore_state` false too, a draw makes no query at all.
    std::optional<DrawTarget> target{};
};

struct DrawStats {
    /// Sprites that reached the GPU: the others were invisible, off screen, hidden or skipped.
    std::size_t drawn = 0;
    /// Sprites with a stale sheet id or a number that is not finite.
    std::size_t skipped = 0;
    int draw_calls = 0;
    /// The instances and indices that the draw sent.
    std::size_t upload_bytes = 0;
};

} // namespace flipbook
