#include "render/atlas/mipmaps.hpp"

#include "render/atlas/mipmap_kernels.hpp"

#include <map>

namespace flipbook::detail {
namespace {

/// A target pixel covers at most two source pixels' width, so it touches at most three.
MipTaps taps_of(int target, int source_length, int target_length) {
    const double step = static_cast<double>(source_length) / target_length;
    const double from = target * step;
    MipTaps taps{};
    taps.first = static_cast<int>(from);
    for (int i = 0; i < 3; ++i) {
        const int source = taps.first + i;
        const double overlap = std::min(from + step, source + 1.0) - std::max<double>(from, source);
        taps.weights[i] = static_cast<float>(std::max(overlap, 0.0) / step);
    }
    return taps;
}

/// Pictures that share a tile, and have it at one place in frames of one size, are halved once.
std::vector<Picture> next_level(const AtlasTiles& level) {
    std::map<std::array<int, 5>, int> first_alike;
    std::vector<Picture> smaller;
    for (int i = 0; i < std::ssize(level.pictures()); ++i) {
        const Picture& picture = level.pictures()[i];
        const std::array key{level.tile_index(i), picture.stored.x, picture.stored.y, picture.size.width,
                             picture.size.height};
        const int first = first_alike.emplace(key, i).first->second;
        smaller.push_back(area(picture.size) <= 1 ? picture : first == i ? halved(picture) : smaller[first]);
    }
    return smaller;
}

} // namespace

Picture halved(const Picture& picture) {
    const Size size{(picture.size.width + 1) / 2, (picture.size.height + 1) / 2};
    if (picture.is_on_gpu) {
        return picture_on_gpu(size);
    }
    const Rect from = picture.stored;
    if (is_empty(from)) {
        return {.size = size};
    }
    const Rect to =
        intersection(whole(size), {from.x / 2 - 1, from.y / 2 - 1, from.width / 2 + 4, from.height / 2 + 4});
    // Blanks on both sides of the sums, where the taps reach past the trim.
    constexpr int margin = 12;
    std::vector<MipTaps> columns(to.width);
    for (int x = 0; x < to.width; ++x) {
        columns[x] = taps_of(to.x + x, picture.size.width, size.width);
        columns[x].first += margin - from.x;
    }
    Image half(size_of(to));
    std::vector<WeightedColor> sums(from.width + 2 * margin);
    for (int y = 0; y < to.height; ++y) {
        std::fill(sums.begin(), sums.end(), WeightedColor{});
        const MipTaps rows = taps_of(to.y + y, picture.size.height, size.height);
        for (int i = 0; i < 3; ++i) {
            const int row = rows.first + i - from.y;
            if (rows.weights[i] > 0 && row >= 0 && row < from.height) {
                add_weighted_row(picture.row(row), rows.weights[i], &sums[margin]);
            }
        }
        average_columns(sums.data(), columns, &half.at(0, y));
    }
    return trimmed({size, to, std::make_shared<const Image>(std::move(half))});
}

std::vector<AtlasTiles> mip_levels_of(const std::vector<Picture>& pictures, bool trim) {
    const auto can_shrink = [](const Picture& picture) { return area(picture.size) > 1; };
    std::vector<AtlasTiles> levels;
    levels.emplace_back(pictures, trim);
    while (std::any_of(levels.back().pictures().begin(), levels.back().pictures().end(), can_shrink)) {
        levels.emplace_back(next_level(levels.back()), trim);
    }
    return levels;
}

} // namespace flipbook::detail
