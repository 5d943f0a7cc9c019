// The mixing functions are those of W3C Compositing and Blending, plus add, subtract and divide.

#include "formats/aseprite/document.hpp"

#include <cmath>

namespace flipbook::detail::aseprite {
namespace {

enum class Mode {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    dodge,
    burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    add,
    subtract,
    divide,
};

int product(int a, int b) {
    return multiply(static_cast<unsigned>(a), static_cast<unsigned>(b));
}

int quotient(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

int screen(int b, int s) {
    return b + s - product(b, s);
}

int hard_light(int b, int s) {
    return s < 128 ? product(b, 2 * s) : screen(b, 2 * s - 255);
}

int soft_light(int backdrop, int source) {
    const double b = backdrop / 255.0;
    const double s = source / 255.0;
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return static_cast<int>(
        std::lround(255 * (s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b))));
}

int mix_channel(Mode mode, int b, int s) {
    switch (mode) {
    case Mode::multiply:
        return product(b, s);
    case Mode::screen:
        return screen(b, s);
    case Mode::overlay:
        return hard_light(s, b);
    case Mode::darken:
        return std::min(b, s);
    case Mode::lighten:
        return std::max(b, s);
    case Mode::dodge:
        return quotient(b, 255 - s);
    case Mode::burn:
        return 255 - quotient(255 - b, s);
    case Mode::hard_light:
        return hard_light(b, s);
    case Mode::soft_light:
        return soft_light(b, s);
    case Mode::difference:
        return std::abs(b - s);
    case Mode::exclusion:
        return std::clamp(b + s - 2 * product(b, s), 0, 255);
    case Mode::add:
        return std::min(b + s, 255);
    case Mode::subtract:
        return std::max(b - s, 0);
    case Mode::divide:
        return quotient(b, s);
    default:
        return s;
    }
}

using Rgb = std::array<double, 3>;

double luminosity_of(const Rgb& c) {
    return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
}

double saturation_of(const Rgb& c) {
    return std::max({c[0], c[1], c[2]}) - std::min({c[0], c[1], c[2]});
}

Rgb with_saturation(Rgb c, double saturation) {
    const double low = std::min({c[0], c[1], c[2]});
    const double range = saturation_of(c);
    for (double& channel : c) {
        channel = range > 0 ? (channel - low) * saturation / range : 0;
    }
    return c;
}

Rgb with_luminosity(Rgb c, double wanted) {
    const double shift = wanted - luminosity_of(c);
    const double low = std::min({c[0], c[1], c[2]}) + shift;
    const double high = std::max({c[0], c[1], c[2]}) + shift;
    // Out of gamut, the colour is pulled toward its grey.
    constexpr double rounding = 1e-9;
    const double pull = low < -rounding         ? wanted / (wanted - low)
                        : high > 255 + rounding ? (255 - wanted) / (high - wanted)
                                                : 1;
    for (double& channel : c) {
        channel = wanted + (channel + shift - wanted) * pull;
    }
    return c;
}

Color mixed(Mode mode, Color backdrop, Color source) {
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(std::lround(value)); };
    if (mode < Mode::hue || mode > Mode::luminosity) {
        const auto mix = [&](int b, int s) { return static_cast<std::uint8_t>(mix_channel(mode, b, s)); };
        return {mix(backdrop.r, source.r), mix(backdrop.g, source.g), mix(backdrop.b, source.b), source.a};
    }
    const auto rgb = [](Color c) { return Rgb{c.r * 1.0, c.g * 1.0, c.b * 1.0}; };
    const Rgb b = rgb(backdrop);
    const Rgb s = rgb(source);
    const Rgb hued = mode == Mode::hue          ? with_saturation(s, saturation_of(b))
                     : mode == Mode::saturation ? with_saturation(b, saturation_of(s))
                     : mode == Mode::color      ? s
                                                : b;
    const Rgb result = with_luminosity(hued, luminosity_of(mode == Mode::luminosity ? s : b));
    return {byte(result[0]), byte(result[1]), byte(result[2]), source.a};
}

Color over(Color backdrop, Color source, int alpha) {
    if (backdrop.a == 0 || alpha == 255) {
        return {source.r, source.g, source.b, static_cast<std::uint8_t>(alpha)};
    }
    const int total = screen(backdrop.a, alpha);
    const auto channel = [&](int b, int s) { return static_cast<std::uint8_t>(b + (s - b) * alpha / total); };
    return {channel(backdrop.r, source.r), channel(backdrop.g, source.g), channel(backdrop.b, source.b),
            static_cast<std::uint8_t>(total)};
}

Color toward(Color from, Color to, int amount) {
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(b >= a ? a + product(b - a, amount) : a - product(a - b, amount));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

} // namespace

Color blend(int mode, Color backdrop, Color source, std::uint8_t opacity) {
    const int alpha = product(source.a, opacity);
    if (alpha == 0) {
        return backdrop;
    }
    const Color plain = over(backdrop, source, alpha);
    if (static_cast<Mode>(mode) == Mode::normal || backdrop.a == 0) {
        return plain;
    }
    // Over a translucent backdrop Aseprite fades the mode in twice: by the backdrop's alpha, then by the overlap.
    const Color full = over(backdrop, mixed(static_cast<Mode>(mode), backdrop, source), alpha);
    return toward(toward(plain, full, backdrop.a), full, product(backdrop.a, alpha));
}

} // namespace flipbook::detail::aseprite
