#pragma once

#include "support/common.hpp"

namespace flipbook::test {

/// A model of Canvas's drawImage, in doubles, which shares no code with the renderer.
class Canvas {
public:
    Canvas(Size size, Color background);

    /// translate(position), rotate(rotation), scale(scale), drawImage(image, -pivot), under the camera.
    void draw(const Image& image, Vec2 pivot, const Sprite& sprite, const Camera& camera, bool smoothing);
    [[nodiscard]] Image image() const;

    /// Whether a sample fell so near an edge that a rasteriser may take either side.
    std::vector<bool> tied;
    /// How many translucent colours were blended in, each of which may round differently.
    std::vector<int> blends;

private:
    Size size_;
    std::vector<std::array<double, 4>> pixels_;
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
