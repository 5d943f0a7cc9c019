#include "render/atlas/atlas_tiles.hpp"

#include <string_view>
#include <unordered_map>

namespace flipbook::detail {
namespace {

std::string_view bytes_of(std::span<const Color> row) {
    return {reinterpret_cast<const char*>(row.data()), row.size_bytes()};
}

std::size_t hash_of(const Picture& picture) {
    std::size_t hash = 0;
    for (int y = 0; y < picture.stored.height && !picture.is_on_gpu; ++y) {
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

} // namespace

std::array<bool, 4> edges_reached(const Picture& p) {
    return {p.stored.x == 0, p.stored.y == 0, p.stored.x + p.stored.width == p.size.width,
            p.stored.y + p.stored.height == p.size.height};
}

AtlasTiles::AtlasTiles(std::vector<Picture> pictures, bool trim) : pictures_(std::move(pictures)) {
    std::unordered_multimap<std::size_t, int> by_hash;
    for (Picture& picture : pictures_) {
        if (!trim && !picture.is_on_gpu) {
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

} // namespace flipbook::detail
