#include "apps/shell/output/animation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace flipbook::app {
namespace {

struct Shade {
    std::array<std::uint8_t, 3> channels;
    /// Its number among the picture's distinct colours.
    std::uint32_t number;
    double pixels;
};

/// Shades that will share an entry of the palette.
struct Group {
    explicit Group(std::span<Shade> members) : shades(members) {
        double pixels = 0;
        std::array<double, 3> squares{};
        for (const Shade& shade : shades) {
            pixels += shade.pixels;
            for (std::size_t i = 0; i < 3; ++i) {
                mean[i] += shade.pixels * shade.channels[i];
                squares[i] += shade.pixels * shade.channels[i] * shade.channels[i];
            }
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const double spread = squares[i] - mean[i] * (mean[i] / pixels);
            mean[i] /= pixels;
            widest_channel = spread > error ? i : widest_channel;
            error = std::max(error, spread);
        }
    }

    std::span<Shade> shades;
    std::array<double, 3> mean{};
    std::size_t widest_channel = 0;
    /// The sum of the squared distances from the mean, in that channel.
    double error = 0;
};

} // namespace

// The group with the most error is cut at its mean, again and again.
Indexed indexed(std::span<const Color> pixels, std::size_t most) {
    std::vector<Shade> shades;
    std::vector<std::uint32_t> numbers;
    std::unordered_map<std::uint32_t, std::uint32_t> number_of;
    for (const Color pixel : pixels) {
        const auto next = static_cast<std::uint32_t>(shades.size());
        const std::uint32_t number = number_of.try_emplace(std::bit_cast<std::uint32_t>(pixel), next).first->second;
        if (number == next) {
            shades.push_back({{pixel.r, pixel.g, pixel.b}, number, 0});
        }
        ++shades[numbers.emplace_back(number)].pixels;
    }
    std::vector<Group> groups;
    if (!shades.empty()) {
        groups.emplace_back(shades);
    }
    while (groups.size() < std::min(most, shades.size())) {
        const auto rank = [](const Group& group) { return std::pair(group.shades.size() > 1, group.error); };
        Group& worst = *std::max_element(groups.begin(), groups.end(),
                                         [&](const Group& a, const Group& b) { return rank(a) < rank(b); });
        const std::span<Shade> all = worst.shades;
        const auto is_low = [&](const Shade& shade) {
            return shade.channels[worst.widest_channel] <= worst.mean[worst.widest_channel];
        };
        const auto low = static_cast<std::size_t>(std::partition(all.begin(), all.end(), is_low) - all.begin());
        const std::size_t cut = std::clamp<std::size_t>(low, 1, all.size() - 1);
        worst = Group(all.first(cut));
        groups.emplace_back(all.subspan(cut));
    }
    Indexed out;
    std::vector<std::uint8_t> index_of(shades.size());
    for (const Group& group : groups) {
        for (const Shade& shade : group.shades) {
            index_of[shade.number] = static_cast<std::uint8_t>(out.palette.size());
        }
        const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(group.mean[i])); };
        out.palette.push_back({channel(0), channel(1), channel(2)});
    }
    for (const std::uint32_t number : numbers) {
        out.indices.push_back(index_of[number]);
    }
    return out;
}

} // namespace flipbook::app
