#include "support/canvas.hpp"

#include <cmath>
#include <complex>

namespace flipbook::test {
namespace {

using Rgba = std::array<double, 4>;

Rgba texel_at(const Image& image, double x, double y) {
    const Color c = image.at(std::clamp(static_cast<int>(std::floor(x)), 0, image.size.width - 1),
                             std::clamp(static_cast<int>(std::floor(y)), 0, image.size.height - 1));
    const double alpha = c.a / 255.0;
    return {c.r * alpha, c.g * alpha, c.b * alpha, static_cast<double>(c.a)};
}

Rgba between(const Rgba& a, const Rgba& b, double share) {
    Rgba mixed{};
    std::transform(a.begin(), a.end(), b.begin(), mixed.begin(),
                   [&](double p, double q) { return p + (q - p) * share; });
    return mixed;
}

Rgba smoothed_at(const Image& image, double x, double y) {
    const auto row = [&](double at) {
        return between(texel_at(image, x - 0.5, at), texel_at(image, x + 0.5, at), x - 0.5 - std::floor(x - 0.5));
    };
    return between(row(y - 0.5), row(y + 0.5), y - 0.5 - std::floor(y - 0.5));
}

} // namespace

Canvas::Canvas(Size size, Color background) : size_(size) {
    const Rgba color = texel_at(Image({1, 1}, background), 0, 0);
    pixels_.assign(static_cast<std::size_t>(size.width) * size.height, {color, color});
}

void Canvas::blend(Pixel& pixel, const Sprite& sprite, std::span<const Rgba> candidates) {
    const std::array<double, 3> tint{sprite.tint.r / 255.0, sprite.tint.g / 255.0, sprite.tint.b / 255.0};
    const std::array<double, 3> flash{sprite.flash.r / 255.0, sprite.flash.g / 255.0, sprite.flash.b / 255.0};
    const double opacity = sprite.tint.a / 255.0;
    Pixel after{{255, 255, 255, 255}, {0, 0, 0, 0}};
    for (const Rgba& texel : candidates) {
        const double kept = sprite.blend == Blend::additive ? 1 : 1 - texel[3] / 255 * opacity;
        for (std::size_t c = 0; c < 4; ++c) {
            const double added =
                c == 3 ? 255 * (1 - kept)
                       : opacity * std::lerp(texel[c] * tint[c], flash[c] * texel[3], sprite.flash.a / 255.0);
            const auto over = [&](double behind) {
                if (sprite.blend == Blend::multiply) {
                    return c == 3 ? behind : behind * (kept + added / 255);
                }
                return added + behind * (sprite.blend == Blend::screen ? 1 - added / 255 : kept);
            };
            after.low[c] = std::min(after.low[c], over(pixel.low[c]));
            after.high[c] = std::min(std::max(after.high[c], over(pixel.high[c])), 255.0);
        }
        after.blends = std::max(after.blends, texel[3] == 0                                ? pixel.blends
                                              : kept == 0 && sprite.blend == Blend::normal ? 1
                                                                                           : pixel.blends + 1);
    }
    pixel = after;
}

void Canvas::draw(const Image& image, Vec2 pivot, const Sprite& sprite, const Camera& camera, bool smoothing) {
    using Point = std::complex<double>;
    const Point to_world = std::polar(1.0 / camera.zoom, double{camera.rotation});
    const Point unturn = std::polar(1.0, -double{sprite.rotation});
    const Point origin = Point(camera.center.x, camera.center.y) - Point(sprite.position.x, sprite.position.y);
    const bool upright = camera.rotation == 0 && sprite.rotation == 0;
    // Coarse rounding shifts a smoothed picture by more than a filter's own error.
    const bool shifts = smoothing && has_coarse_corners();
    // The two sides of a sample on one axis. A centre exactly on an edge of a sprite at a whole scale is no tie:
    // it belongs to the texel on its right, or below it.
    const auto sides_of = [&](double at, double scale) {
        const double pixels_a_texel = scale * camera.zoom;
        if (upright && !shifts && pixels_a_texel == std::floor(pixels_a_texel) &&
            std::abs(at - std::round(at)) < 1e-9) {
            return std::array{at + 1e-6 * pixels_a_texel, at + 1e-6 * pixels_a_texel, at};
        }
        const double slack = (1 + 1 / std::abs(pixels_a_texel)) * corner_step;
        // The third is for smoothing, whose colours peak at a texel's centre.
        return std::array{at - slack, at + slack, std::clamp(std::floor(at) + 0.5, at - slack, at + slack)};
    };
    const auto is_inside = [&](double x, double y) {
        return x >= 0 && y >= 0 && x < image.size.width && y < image.size.height;
    };
    for (std::size_t i = 0; sprite.visible && i < pixels_.size(); ++i) {
        const auto [row, column] = std::div(static_cast<int>(i), size_.width);
        const Point local =
            (Point(column + 0.5 - size_.width / 2.0, row + 0.5 - size_.height / 2.0) * to_world + origin) * unturn;
        const double x = local.real() / sprite.scale.x + pivot.x;
        const double y = local.imag() / sprite.scale.y + pivot.y;
        if (std::min({x, y, image.size.width - x, image.size.height - y}) < -1) {
            continue;
        }
        std::array<Rgba, 9> candidates{};
        Rgba* candidate = candidates.data();
        const std::array across = sides_of(x, sprite.scale.x);
        const std::array down = sides_of(y, sprite.scale.y);
        for (const double side_x : std::span(across).first(shifts ? 3 : 2)) {
            for (const double side_y : std::span(down).first(shifts ? 3 : 2)) {
                *candidate++ = !is_inside(side_x, side_y) ? Rgba{}
                               : smoothing                ? smoothed_at(image, shifts ? side_x : x, shifts ? side_y : y)
                                                          : texel_at(image, side_x, side_y);
            }
        }
        blend(pixels_[i], sprite, {candidates.data(), candidate});
    }
}

testing::AssertionResult Canvas::admits(const Image& image, int levels) const {
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
        const Pixel& pixel = pixels_[i];
        const Color actual = image.pixels.at(i);
        const std::array<int, 4> channels{actual.r, actual.g, actual.b, actual.a};
        const double allowed = levels + pixel.blends + 1.5;
        for (std::size_t c = 0; c < 4; ++c) {
            if (channels[c] < pixel.low[c] - allowed || channels[c] > pixel.high[c] + allowed) {
                return testing::AssertionFailure()
                       << "channel " << c << " of pixel " << i % size_.width << ',' << i / size_.width << " is "
                       << channels[c] << ", not " << pixel.low[c] << " to " << pixel.high[c] << " ± " << allowed;
            }
        }
    }
    return testing::AssertionSuccess();
}

int Canvas::spread(std::size_t pixel) const {
    double widest = 0;
    for (std::size_t c = 0; c < 4; ++c) {
        widest = std::max(widest, pixels_[pixel].high[c] - pixels_[pixel].low[c]);
    }
    return static_cast<int>(std::ceil(widest - 1e-6));
}

std::size_t Canvas::ties() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
        count += spread(i) > 0 ? 1 : 0;
    }
    return count;
}

Image random_frame(Dice& dice, Size size) {
    Image image(size);
    for (int strokes = dice.whole(0, 6); strokes > 0; --strokes) {
        const int kind = dice.whole(0, 6);
        const int left = dice.whole(-4, size.width - 1);
        const int top = dice.whole(-4, size.height - 1);
        const int right = std::min(size.width, left + (kind == 0 ? 1 : dice.whole(1, size.width + 4)));
        const int bottom = std::min(size.height, top + (kind == 1 ? 1 : dice.whole(1, size.height + 4)));
        const Color color{dice.byte(), dice.byte(), dice.byte()};
        for (int y = std::max(top, 0); y < bottom; ++y) {
            for (int x = std::max(left, 0); x < right; ++x) {
                const std::uint8_t alpha = kind == 2 || (kind == 3 && dice.one_in(4)) ? 0
                                           : kind == 4                                ? dice.byte()
                                                                                      : 255;
                image.at(x, y) = {color.r, kind == 5 ? dice.byte() : color.g, color.b, alpha};
            }
        }
    }
    return image;
}

Sheet RandomScene::random_sheet(unsigned seed) {
    Dice dice(seed);
    Image page({12 * 80, 24});
    std::vector<Rect> rects;
    for (int i = 0; i < 12; ++i) {
        const Image frame = random_frame(dice, {dice.whole(1, i < 3 ? 80 : 30), dice.whole(1, 24)});
        rects.push_back({i * 80, 0, frame.size.width, frame.size.height});
        for (int y = 0; y < frame.size.height; ++y) {
            std::copy_n(&frame.at(0, y), frame.size.width, &page.at(i * 80, y));
        }
    }
    const Sheet sheet = Sheet::from_image(page, {.rects = rects});
    std::vector<Frame> frames = sheet.frames();
    for (Frame& frame : frames) {
        frame.pivot = Vec2{dice.whole(-4, 60), dice.whole(-4, 50)} * 0.5F;
    }
    return sheet.with_frames(frames);
}

RandomScene::RandomScene(unsigned seed, Transforms transforms, const Sheet& sheet, SheetId id) {
    Dice dice(seed);
    const bool whole = transforms == whole_scales;
    const bool colours = dice.one_in(3);
    const bool on_halves = whole && dice.one_in(3);
    background = {dice.byte(), dice.byte(), dice.byte()};
    sort = static_cast<Sort>(dice.whole(0, 2));
    camera = {size,
              {dice.real(-300, 300), dice.real(-300, 300)},
              whole ? static_cast<float>(dice.whole(1, 2)) : dice.real(0.6F, 1.7F),
              transforms == rotations && dice.one_in(3) ? dice.real(-3, 3) : 0};
    const auto coordinate = [&](float value) { return on_halves ? std::round(value * 2) / 2 : value; };
    camera.center = {coordinate(camera.center.x), coordinate(camera.center.y)};
    const auto factor = [&] {
        const float length = dice.one_in(2) ? 1 : whole ? static_cast<float>(dice.whole(1, 3)) : dice.real(0.5F, 3);
        return dice.one_in(4) ? -length : length;
    };
    for (int count = dice.one_in(8) ? dice.whole(130, 300) : dice.whole(1, 40); count > 0; --count) {
        Sprite& sprite = sprites.emplace_back(Sprite{id, sheet.hold(dice.whole(0, 11))});
        sprite.position = camera.center + Vec2{coordinate(dice.real(-90, 90) / camera.zoom),
                                               coordinate(dice.real(-50, 50) / camera.zoom)};
        sprite.scale = {factor(), factor()};
        sprite.rotation = transforms == rotations && dice.one_in(2) ? dice.real(-7, 7) : 0;
        sprite.layer = static_cast<std::int16_t>(dice.one_in(5) ? dice.whole(-2, 2) : 0);
        sprite.visible = !dice.one_in(20);
        if (colours && dice.one_in(2)) {
            sprite.tint = {dice.byte(), dice.byte(), dice.byte(), dice.one_in(2) ? dice.byte() : std::uint8_t{255}};
            sprite.flash.a = seed % 2 == 0 && dice.one_in(3) ? dice.byte() : 0;
            sprite.blend = dice.one_in(5) ? Blend::additive : Blend::normal;
        }
    }
}

Canvas RandomScene::model(const Sheet& sheet, bool smoothing) const {
    std::vector<Sprite> order = sprites;
    const auto key = [&](const Sprite& s) {
        return std::pair{s.layer, sort == Sort::layer ? 0 : sort == Sort::y ? s.position.y : -s.position.y};
    };
    std::stable_sort(order.begin(), order.end(), [&](const Sprite& a, const Sprite& b) { return key(a) < key(b); });
    Canvas canvas(size, background);
    for (const Sprite& sprite : order) {
        const int frame = sheet.pose(sprite.playback, {}).frame;
        canvas.draw(sheet.image(frame), sheet.frames()[frame].pivot, sprite, camera, smoothing);
    }
    return canvas;
}

int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

} // namespace flipbook::test
