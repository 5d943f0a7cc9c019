#pragma once

#include "support/common.hpp"

namespace flipbook::test {

/// The rasteriser rounds corners to this part of a pixel: 1/256 on most, and 1/16 on SwiftShader. A `Rig` sets it.
inline double corner_step = 1.0 / 256;

inline bool has_coarse_corners() {
    return corner_step > 1.0 / 256;
}

/// A model of Canvas's drawImage, in doubles, which shares no code with the renderer.
///
/// Corners are rounded, so a sample that is all but on a texel's edge may take either side.
/// There the model keeps the range of colours that either side gives. Everywhere else the range is one colour.
class Canvas {
public:
    Canvas(Size size, Color background);

    /// translate(position), rotate(rotation), scale(scale), drawImage(image, -pivot), under the camera.
    void draw(const Image& image, Vec2 pivot, const Sprite& sprite, const Camera& camera, bool smoothing);

    /// Whether each pixel is in its range, give or take `levels`, one for the tint and one for each blend.
    [[nodiscard]] testing::AssertionResult admits(const Image& image, int levels) const;
    /// The width of a pixel's range; 0 unless it is a tie.
    [[nodiscard]] int spread(std::size_t pixel) const;
    /// How many translucent colours were blended in, each of which may round differently.
    [[nodiscard]] int blends(std::size_t pixel) const { return pixels_[pixel].blends; }
    [[nodiscard]] std::size_t ties() const;

private:
    using Rgba = std::array<double, 4>;
    struct Pixel {
        Rgba low;
        Rgba high;
        int blends = 0;
    };

    static void blend(Pixel& pixel, const Sprite& sprite, std::span<const Rgba> candidates);

    Size size_;
    std::vector<Pixel> pixels_;
};

/// Thin lines, holes, solid blocks and soft edges, some reaching the frame's border.
Image random_frame(Dice& dice, Size size);

struct RandomScene {
    enum Transforms { whole_scales, any_scales, rotations };
    static constexpr Size size{150, 70};

    RandomScene(unsigned seed, Transforms transforms, const Sheet& sheet, SheetId id);
    /// Twelve random frames, each with a random pivot.
    static Sheet random_sheet(unsigned seed);
    [[nodiscard]] Canvas model(const Sheet& sheet, bool smoothing) const;

    std::vector<Sprite> sprites;
    Camera camera;
    Sort sort = Sort::layer;
    Color background;
};

int distance(Color a, Color b);

} // namespace flipbook::test
