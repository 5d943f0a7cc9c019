#pragma once

#include "support/canvas.hpp"

#include <cmath>
#include <complex>
#include <functional>

namespace flipbook::test {

using Spot = std::complex<double>;

inline Spot spot_of(Vec2 point) {
    return {point.x, point.y};
}

/// Takes a point of the world into a sprite's own pixels, by undoing each step in turn.
inline Spot inside(const Sprite& sprite, Spot point) {
    point = (point - spot_of(sprite.position)) * std::polar(1.0, -double{sprite.rotation});
    return {point.real() / sprite.scale.x, point.imag() / sprite.scale.y};
}

/// The same into a group's own coordinates, in which its clip lies.
inline Spot inside(const Group& group, Spot point) {
    point = (point - spot_of(group.position)) * std::polar(1.0, -double{group.rotation});
    const double lean_x = std::tan(group.skew.x);
    const double lean_y = std::tan(group.skew.y);
    point = Spot(point.real() - lean_x * point.imag(), point.imag() - lean_y * point.real()) / (1 - lean_x * lean_y);
    return {point.real() / group.scale.x, point.imag() / group.scale.y};
}

inline bool holds(const FloatRect& rect, Spot point) {
    return point.real() >= rect.x && point.real() < rect.x + rect.width && point.imag() >= rect.y &&
           point.imag() < rect.y + rect.height;
}

/// White on black, by the share of 16×16 samples of each pixel that are ink. It shares no code with the renderer.
inline Image sampled_ink(Size size, const std::function<bool(Spot)>& is_ink) {
    constexpr int side = 16;
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int count = 0;
            for (int down = 0; down < side; ++down) {
                for (int across = 0; across < side; ++across) {
                    count += is_ink({x + (across + 0.5) / side, y + (down + 0.5) / side}) ? 1 : 0;
                }
            }
            const auto grey = static_cast<std::uint8_t>((count * 255 + side * side / 2) / (side * side));
            image.at(x, y) = {grey, grey, grey};
        }
    }
    return image;
}

/// The colour that a function gives for each pixel's centre.
inline Image sampled_centres(Size size, const std::function<Color(Spot)>& color_at) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = color_at({x + 0.5, y + 0.5});
        }
    }
    return image;
}

inline int pixels_off_by(int levels, const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        count += distance(a.pixels[i], b.pixels.at(i)) > levels ? 1 : 0;
    }
    return count;
}

/// A pixel's cover comes from one distance, which is exact along an edge, and rough only at a sharp corner.
inline testing::AssertionResult has_the_ink_of(const Image& actual, const Image& expected, int sharp_corners = 0) {
    double ink = 0;
    double difference = 0;
    for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
        ink += expected.pixels[i].r;
        difference += actual.pixels.at(i).r - expected.pixels[i].r;
    }
    const int rough = pixels_off_by(has_coarse_corners() ? 40 : 26, actual, expected);
    const int wrong = pixels_off_by(140, actual, expected);
    return testing::AssertionResult(ink > 0 && rough <= 3 * sharp_corners && wrong == 0 &&
                                    std::abs(difference) <= 0.02 * ink + 128.0 * sharp_corners)
           << rough << " pixels are rough and " << wrong << " wrong, and the ink is off by " << difference << " of "
           << ink;
}

} // namespace flipbook::test
