#include "level/level_tiles.hpp"

#include "base/message.hpp"

namespace flipbook::detail {
namespace {

/// Tiled stretches each frame of an animation to the size of the tile that plays it.
Picture stretched(const Picture& picture, Size size) {
    Image image(size);
    const auto source = [](int at, int length, int from) { return static_cast<int>((at + 0.5) * from / length); };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) =
                picture.at(source(x, size.width, picture.size.width), source(y, size.height, picture.size.height));
        }
    }
    return picture_of(std::move(image));
}

/// Where a tileset's frames and clips start in the sheet.
struct TilesetInSheet {
    std::size_t tileset = 0;
    bool swapped = false;
    int first_frame = 0;
    std::size_t first_clip = 0;
};

TilesetInSheet add_tileset(SheetData& sheet, const LevelData& level, std::size_t index, bool swapped) {
    const TilesetRecord& tileset = level.tileset_records[index];
    const TilesetInSheet place{index, swapped, static_cast<int>(sheet.frames.size()), sheet.clips.size()};
    const auto add = [&](const Picture& picture) {
        sheet.add_frame("", picture.size == Size{} ? Picture{.size = {1, 1}} : swapped ? transposed(picture) : picture);
        return static_cast<int>(sheet.frames.size()) - 1;
    };
    std::for_each(tileset.pictures.begin(), tileset.pictures.end(), add);
    for (const auto& [owner, animation] : tileset.animations) {
        Clip& clip = sheet.clips.emplace_back(animation);
        clip.name = message("tileset ", index, ", tile ", owner, swapped ? ", swapped" : "");
        const Size size = tileset.pictures[owner].size;
        for (int& frame : clip.frames) {
            const Picture& picture = tileset.pictures[frame];
            frame =
                picture.size == size || !tileset.has(frame) ? place.first_frame + frame : add(stretched(picture, size));
        }
    }
    return place;
}

} // namespace

LevelTile tile_of(const LevelData& level, TileCode code) {
    const TileCode number = code & number_bits;
    const auto tileset = std::prev(std::partition_point(level.tileset_records.begin(), level.tileset_records.end(),
                                                        [&](const TilesetRecord& set) { return set.first <= number; }));
    return {static_cast<int>(tileset - level.tileset_records.begin()),
            static_cast<int>(number - tileset->first),
            (code & flip_x_bit) != 0,
            (code & flip_y_bit) != 0,
            level.is_swapped(code),
            turns_of(level, code)};
}

std::optional<TileCode> code_of(const LevelData& level, const LevelTile& tile) {
    const bool can_turn =
        level.turns_tiles() ? !tile.flip_diagonal && tile.turns >= 0 && tile.turns <= 3 : tile.turns == 0;
    if (tile.tileset < 0 || tile.tileset >= std::ssize(level.tilesets) ||
        !level.tileset_records[tile.tileset].has(tile.id) || !can_turn) {
        return std::nullopt;
    }
    return (level.tileset_records[tile.tileset].first + static_cast<TileCode>(tile.id)) |
           (tile.flip_x ? flip_x_bit : 0) | (tile.flip_y ? flip_y_bit : 0) |
           (tile.flip_diagonal || tile.turns % 2 == 1 ? diagonal_bit : 0) | (tile.turns >= 2 ? turn_120_bit : 0);
}

TileLook fitted(const TilesetRecord& tileset, Size picture, Point size, bool swapped) {
    Point scale{size.x / picture.width, size.y / picture.height};
    if (tileset.keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const Point offset{tileset.offset.x * scale.x, tileset.offset.y * scale.y};
    const auto turned = [&](Point pair) { return swapped ? Point{pair.y, pair.x} : pair; };
    return {.middle = Point{turned(size).x / 2, -turned(size).y / 2} + offset,
            .scale = turned(scale).rounded(),
            .half_size = turned({std::abs(picture.width * scale.x) / 2, std::abs(picture.height * scale.y) / 2})};
}

Sprite tile_sprite(const LevelData& level, TileCode code, const TileLook& look, Point anchor, double rotation) {
    const double turn = rotation + turns_of(level, code) * std::numbers::pi / 3;
    return {.playback = level.look_of(code).playback,
            .position = level.to_world(Affine::of(anchor, {1, 1}, rotation)(look.middle)).rounded(),
            .scale = flipped(look.scale, code) * static_cast<float>(level.to_world.x_axis.x),
            .rotation = static_cast<float>(turn == 0 ? 0 : turn * y_sign(level.y_axis()))};
}

void widen_reach(LayerRecord& layer, const LevelData& level, const StackedTile& tile) {
    const Extent reach = reach_of(level, tile.code);
    layer.reach.include(reach.low + tile.shift);
    layer.reach.include(reach.high + tile.shift);
}

bool note_swapped(LevelData& level, TileCode code) {
    if (!level.is_swapped(code)) {
        return false;
    }
    const auto tileset = static_cast<std::size_t>(tile_of(level, code).tileset);
    const bool is_new = std::count(level.swapped_tilesets.begin(), level.swapped_tilesets.end(), tileset) == 0;
    if (is_new) {
        level.swapped_tilesets.push_back(tileset);
    }
    return is_new;
}

void build_art(LevelData& level) {
    SheetData data = level.origin;
    // A sheet needs a frame and a clip, and a level may have no art.
    data.add_frame("", {.size = {1, 1}});
    data.clips = {{"level", {0}}};
    for (const Picture& image : level.images) {
        data.add_frame("", image);
    }
    std::vector<TilesetInSheet> places;
    places.reserve(level.tilesets.size() + level.swapped_tilesets.size());
    for (std::size_t tileset = 0; tileset < level.tilesets.size(); ++tileset) {
        places.push_back(add_tileset(data, level, tileset, false));
    }
    // A quarter turn in floats would leave seams.
    for (const std::size_t tileset : level.swapped_tilesets) {
        places.push_back(add_tileset(data, level, tileset, true));
    }
    const Sheet sheet = validated(std::move(data), ErrorCode::broken_file);
    std::vector<TileLook> looks(2);
    for (const TilesetInSheet& place : places) {
        const TilesetRecord& tileset = level.tileset_records[place.tileset];
        looks.resize(std::max(looks.size(), 2 * (tileset.first + tileset.pictures.size())));
        const auto look_of = [&](int id) -> TileLook& {
            return looks[2 * (std::size_t{tileset.first} + id) + (place.swapped ? 1 : 0)];
        };
        for (int id = 0; id < std::ssize(tileset.pictures); ++id) {
            if (const Size picture = tileset.pictures[id].size; tileset.has(id)) {
                const Size size = tileset.fills_cell ? level.cell : picture;
                look_of(id) = fitted(tileset, picture, Point(size.width, size.height), place.swapped);
                look_of(id).playback = sheet.hold(place.first_frame + id);
            }
        }
        std::size_t clip = place.first_clip;
        for (const auto& [owner, animation] : tileset.animations) {
            look_of(owner).playback = sheet.play(clip++, {});
        }
    }
    level.image_playbacks.resize(level.images.size());
    for (int image = 0; image < std::ssize(level.images); ++image) {
        level.image_playbacks[image] = sheet.hold(1 + image);
    }
    level.looks = std::move(looks);
    level.sheet = sheet;
}

} // namespace flipbook::detail
