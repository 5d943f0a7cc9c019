#include "atlas/tiles.hpp"

#include <glm/gtc/type_precision.hpp>

#include <array>
#include <cmath>
#include <cstring>
#include <string_view>
#include <unordered_map>

namespace flipbook::detail {
namespace {

/// Left, top, right, bottom: whether the stored pixels reach that edge of the frame.
std::array<bool, 4> edges_reached(const Picture& p) {
    return {p.stored.x == 0, p.stored.y == 0, p.stored.x + p.stored.width == p.size.width,
            p.stored.y + p.stored.height == p.size.height};
}

std::string_view bytes_of(std::span<const Color> row) {
    return {reinterpret_cast<const char*>(row.data()), row.size_bytes()};
}

std::size_t hash_of(const Picture& picture) {
    std::size_t hash = 0;
    for (int y = 0; y < picture.stored.height; ++y) {
        hash = hash * 31 + std::hash<std::string_view>{}(bytes_of(picture.row(y)));
    }
    return hash;
}

bool can_share_a_tile(const Picture& a, const Picture& b) {
    bool same = size_of(a.stored) == size_of(b.stored) && edges_reached(a) == edges_reached(b);
    for (int y = 0; same && y < a.stored.height; ++y) {
        same = bytes_of(a.row(y)) == bytes_of(b.row(y));
    }
    return same;
}

/// `premultiplied` for a row, two channels to a product, in a form that compilers vectorise.
void premultiply(std::span<const Color> row, bool swap_red_and_blue, Color* out) {
    const int turn = swap_red_and_blue ? 16 : 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, &row[i], sizeof pixel);
        const std::uint32_t alpha = pixel >> 24;
        const auto scaled = [&](std::uint32_t pair) {
            const std::uint32_t product = (pair & 0x00FF00FF) * alpha + 0x00800080;
            return (product + (product >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
        };
        const std::uint32_t ends = scaled(pixel);
        pixel = ends << turn | ends >> turn | scaled(pixel >> 8 | 0x00FF0000) << 8;
        std::memcpy(static_cast<void*>(out + i), &pixel, sizeof pixel);
    }
}

struct Tap {
    int source;
    float weight;
};

/// A target pixel covers at most two source pixels' width, so it touches at most three.
std::array<Tap, 3> taps_of(int target, int source_length, int target_length) {
    const double step = static_cast<double>(source_length) / target_length;
    const double from = target * step;
    std::array<Tap, 3> taps{};
    for (int i = 0; i < 3; ++i) {
        const int source = static_cast<int>(from) + i;
        const double overlap = std::min(from + step, source + 1.0) - std::max<double>(from, source);
        taps[i] = {source, static_cast<float>(std::max(overlap, 0.0) / step)};
    }
    return taps;
}

} // namespace

TileSet::TileSet(std::vector<Picture> pictures, bool trim) : pictures_(std::move(pictures)) {
    std::unordered_multimap<std::size_t, int> by_hash;
    for (Picture& picture : pictures_) {
        if (!trim) {
            picture = picture_of(expanded(picture));
        }
        if (is_empty(picture.stored)) {
            tile_indices_.push_back(-1);
            continue;
        }
        const std::size_t hash = hash_of(picture);
        const auto alike = by_hash.equal_range(hash);
        auto twin = std::find_if(alike.first, alike.second, [&](const auto& entry) {
            return can_share_a_tile(tiles_[entry.second].picture, picture);
        });
        if (twin == alike.second) {
            twin = by_hash.emplace(hash, static_cast<int>(tiles_.size()));
            tiles_.push_back({picture});
        }
        tile_indices_.push_back(twin->second);
    }
}

void padded_texels(const Tile& tile, bool swap_red_and_blue, std::vector<Color>& out) {
    const Picture& picture = tile.picture;
    const Size size = size_of(tile.padded());
    const auto [left, top, right, bottom] = edges_reached(picture);
    out.assign(static_cast<std::size_t>(area(size)), transparent);
    for (int y = top ? 0 : tile_padding; y < size.height - (bottom ? 0 : tile_padding); ++y) {
        const auto row = picture.row(std::clamp(y - tile_padding, 0, picture.stored.height - 1));
        Color* first = &out[static_cast<std::size_t>(y) * size.width + tile_padding];
        Color* end = first + row.size();
        premultiply(row, swap_red_and_blue, first);
        std::fill_n(first - tile_padding, left ? tile_padding : 0, first[0]);
        std::fill_n(end, right ? tile_padding : 0, end[-1]);
    }
}

Picture halved(const Picture& picture) {
    const Size size{(picture.size.width + 1) / 2, (picture.size.height + 1) / 2};
    const Rect from = picture.stored;
    if (is_empty(from)) {
        return {.size = size};
    }
    const Rect to =
        intersection(whole(size), {from.x / 2 - 1, from.y / 2 - 1, from.width / 2 + 4, from.height / 2 + 4});
    std::vector<std::array<Tap, 3>> columns(to.width);
    for (int x = 0; x < to.width; ++x) {
        columns[x] = taps_of(to.x + x, picture.size.width, size.width);
    }
    Image half(size_of(to));
    // The rows under a target row, weighted by alpha and summed, with blanks where the taps reach past the ink.
    constexpr int margin = 12;
    std::vector<glm::vec4> sums(from.width + 2 * margin);
    for (int y = 0; y < to.height; ++y) {
        std::fill(sums.begin(), sums.end(), glm::vec4(0));
        for (const Tap tap : taps_of(to.y + y, picture.size.height, size.height)) {
            if (tap.weight > 0 && tap.source >= from.y && tap.source < from.y + from.height) {
                glm::vec4* sum = &sums[margin];
                for (const Color c : picture.row(tap.source - from.y)) {
                    *sum++ += glm::vec4(c.r, c.g, c.b, 1) * (tap.weight * static_cast<float>(c.a));
                }
            }
        }
        for (int x = 0; x < to.width; ++x) {
            glm::vec4 sum(0);
            for (const Tap tap : columns[x]) {
                sum += sums[tap.source - from.x + margin] * tap.weight;
            }
            if (sum.a > 0) {
                const glm::u8vec4 bytes(glm::vec4(glm::vec3(sum) * (1 / sum.a), sum.a) + 0.5F);
                half.at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
            }
        }
    }
    return trimmed({size, to, std::make_shared<const Image>(std::move(half))});
}

} // namespace flipbook::detail
