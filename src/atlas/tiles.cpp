#include "atlas/tiles.hpp"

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
        Color* end = swap_red_and_blue
                         ? std::transform(row.begin(), row.end(), first,
                                          [](Color c) {
                                              return premultiplied({c.b, c.g, c.r, c.a});
                                          })
                         : std::transform(row.begin(), row.end(), first, [](Color c) { return premultiplied(c); });
        std::fill_n(first - tile_padding, left ? tile_padding : 0, first[0]);
        std::fill_n(end, right ? tile_padding : 0, end[-1]);
    }
}

Picture halved(const Picture& picture) {
    Image half({(picture.size.width + 1) / 2, (picture.size.height + 1) / 2});
    for (int y = 0; y < half.size.height; ++y) {
        const auto rows = taps_of(y, picture.size.height, half.size.height);
        for (int x = 0; x < half.size.width; ++x) {
            std::array<float, 4> sum{};
            for (const Tap column : taps_of(x, picture.size.width, half.size.width)) {
                for (const Tap row : rows) {
                    const Color pixel = picture.at(column.source, row.source);
                    const float weight = column.weight * row.weight * pixel.a;
                    sum = {sum[0] + weight * pixel.r, sum[1] + weight * pixel.g, sum[2] + weight * pixel.b,
                           sum[3] + weight};
                }
            }
            if (sum[3] > 0) {
                const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(value)); };
                half.at(x, y) = {byte(sum[0] / sum[3]), byte(sum[1] / sum[3]), byte(sum[2] / sum[3]), byte(sum[3])};
            }
        }
    }
    return trimmed(picture_of(std::move(half)));
}

} // namespace flipbook::detail
