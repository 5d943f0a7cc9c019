#include "formats/editors/tiled.hpp"
#include "formats/io/text.hpp"
#include "level/tiled/cell_data.hpp"
#include "level/tiled/objects.hpp"
#include "level/tiled/properties.hpp"

namespace flipbook::detail {
namespace {

Tiling tiling_of_map(const Path& file, const Value& map) {
    constexpr std::array<std::string_view, 4> names{"orthogonal", "isometric", "staggered", "hexagonal"};
    const std::string name = map["orientation"].text();
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
        fail(ErrorCode::unsupported, file, ": its orientation is \"", name,
             "\", and flipbook draws orthogonal, isometric, staggered and hexagonal maps");
    }
    Tiling tiling{static_cast<LevelOrientation>(index), {map["tilewidth"].integer(), map["tileheight"].integer()}};
    tiling.origin_x = std::trunc(0.5 * map["height"].integer_or(0) * tiling.cell.width);
    tiling.draws_leftward = map["renderorder"].text().starts_with("left");
    tiling.draws_upward = map["renderorder"].text().ends_with("up");
    tiling.staggers_columns = map["staggeraxis"].text() == "x";
    tiling.staggers_even = map["staggerindex"].text() == "even";
    tiling.side_length = tiling.orientation == LevelOrientation::hexagonal ? map["hexsidelength"].integer_or(0) : 0;
    const Size given = tiling.cell;
    if (tiling.orientation >= LevelOrientation::staggered) {
        tiling.cell = {given.width & ~1, given.height & ~1};
    }
    if (is_empty(whole(tiling.cell)) || tiling.side_length < 0) {
        broken(file, "its cells cannot be ", given,
               tiling.side_length < 0 ? message(" with sides of ", tiling.side_length) : "");
    }
    return tiling;
}

/// The cells round those that have tiles.
Rect used_cells(Rect chunk, std::span<const TileCode> codes) {
    Rect used;
    const auto has_tile = [](TileCode code) { return code != 0; };
    for (int y = 0; y < chunk.height; ++y) {
        const std::span row = codes.subspan(static_cast<std::size_t>(y) * chunk.width, chunk.width);
        const auto first = static_cast<int>(std::find_if(row.begin(), row.end(), has_tile) - row.begin());
        const auto end = static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), has_tile));
        used = bounding(used, {chunk.x + first, chunk.y + y, end - first, 1});
    }
    return is_empty(used) ? Rect{} : used;
}

/// Tiled keeps an infinite map in squares of 16 cells, and its bounds are theirs.
Rect in_whole_chunks(Rect cells) {
    constexpr int inside = 15;
    const LevelCell first{cells.x & ~inside, cells.y & ~inside};
    return is_empty(cells) ? Rect{0, 0, 1, 1}
                           : Rect{first.x, first.y, ((cells.x + cells.width + inside) & ~inside) - first.x,
                                  ((cells.y + cells.height + inside) & ~inside) - first.y};
}

class TiledMap {
public:
    TiledMap(LevelReading& reading, const Value& map)
        : reading_(reading), level_(reading.level), tiling_(tiling_of_map(reading.file, map)),
          parallax_origin_(length_in(map["parallaxoriginx"]), length_in(map["parallaxoriginy"])),
          tilesets_(reading, known_, reading.file, map["tilesets"].items()) {}

    void read(const Value& map) {
        level_.name = utf8(reading_.file.stem());
        level_.orientation = tiling_.orientation;
        level_.is_infinite = map["infinite"].flag();
        level_.cell = {map["tilewidth"].integer(), map["tileheight"].integer()};
        level_.background = level_color_in(map["backgroundcolor"]);
        level_.properties = tiled_properties(reading_.file, map);
        const Size size{map["width"].integer_or(0), map["height"].integer_or(0)};
        if (size.width < 0 || size.height < 0) {
            broken(reading_.file, "a map cannot be ", size);
        }
        read_layers(map, std::nullopt);
        level_.extent = tiling_.extent_of(level_.is_infinite ? in_whole_chunks(all_cells_) : whole(size));
    }

private:
    void read_layers(const Value& holder, std::optional<std::size_t> parent) {
        for (const Value& layer : holder["layers"].items()) {
            const std::size_t index =
                reading_.within("layer", layer["name"].text(), [&] { return read_layer(layer, parent); });
            if (level_.layers[index].kind == LevelLayer::Kind::group) {
                read_layers(layer, index);
            }
        }
    }

    std::size_t read_layer(const Value& given, std::optional<std::size_t> parent) {
        LevelLayer layer{.name = given["name"].text(),
                         .class_name = given["class"].text(),
                         .properties = tiled_properties(reading_.file, given),
                         .kind = kind_of(given),
                         .parent = parent,
                         .visible = !given["visible"] || given["visible"].flag(),
                         .opacity = opacity_in(given["opacity"]),
                         .tint = level_color_in(given["tintcolor"]).value_or(Color{255, 255, 255})};
        // Image layers had an x and a y before any layer had an offset.
        const bool is_image = layer.kind == LevelLayer::Kind::image;
        LayerRecord record{.tiling = tiling_,
                           .offset = {length_in(given["offsetx"], is_image ? length_in(given["x"]) : 0),
                                      length_in(given["offsety"], is_image ? length_in(given["y"]) : 0)},
                           .blend = blend_of(given)};
        Point parallax{length_in(given["parallaxx"], 1), length_in(given["parallaxy"], 1)};
        if (parent) {
            record.offset = record.offset + level_.layer_records[*parent].offset;
            parallax = {parallax.x * level_.layers[*parent].parallax.x, parallax.y * level_.layers[*parent].parallax.y};
        }
        layer.parallax = {std::clamp(parallax.x, -1e9, 1e9), std::clamp(parallax.y, -1e9, 1e9)};
        record.parallax_shift = {parallax_origin_.x * (layer.parallax.x - 1),
                                 parallax_origin_.y * (layer.parallax.y - 1)};
        if (layer.kind == LevelLayer::Kind::tiles) {
            layer.cells = read_cells(given, record.tiles);
        } else if (const std::string image = given["image"].text(); is_image && !image.empty()) {
            record.image = {.picture = reading_.add_image(reading_.file, image, tiled_color_key(reading_.load, given)),
                            .repeats_x = given["repeatx"].flag(),
                            .repeats_y = given["repeaty"].flag()};
        }
        const std::size_t index = reading_.add_layer(std::move(layer), std::move(record));
        if (level_.layers[index].kind == LevelLayer::Kind::objects) {
            objects_.read_layer(given, index);
        }
        return index;
    }

    static LevelLayer::Kind kind_of(const Value& layer) {
        constexpr std::array<std::string_view, 4> names{"tilelayer", "objectgroup", "imagelayer", "group"};
        const auto index =
            static_cast<std::size_t>(std::find(names.begin(), names.end(), layer["type"].text()) - names.begin());
        if (index == names.size()) {
            layer["type"].refuse("should be tilelayer, objectgroup, imagelayer or group");
        }
        return static_cast<LevelLayer::Kind>(index);
    }

    Blend blend_of(const Value& layer) {
        constexpr std::array<std::string_view, 4> names{"normal", "add", "multiply", "screen"};
        const std::string mode = layer["mode"].text();
        const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), mode) - names.begin());
        if (index == names.size() && !mode.empty()) {
            reading_.load.warn(reading_.file, "layer \"", layer["name"].text(), "\" has the blend mode \"", mode,
                               "\", and is drawn as a normal one");
        }
        return static_cast<Blend>(index % names.size());
    }

    Rect read_cells(const Value& layer, CellStore& store) {
        const auto size_in = [](const Value& holder) {
            return Size{holder["width"].integer(), holder["height"].integer()};
        };
        // Early versions of Tiled moved a layer by whole cells.
        const LevelCell start{layer["x"].integer_or(0), layer["y"].integer_or(0)};
        Rect cells;
        for (const Value& chunk : layer["chunks"].items()) {
            const Size size = size_in(chunk);
            const Rect place{start.x + chunk["x"].integer(), start.y + chunk["y"].integer(), size.width, size.height};
            cells = bounding(cells, read_chunk(layer, chunk["data"], place, store));
        }
        // An infinite map's empty layer has no chunks, and no data either.
        if (!layer["chunks"] && (!level_.is_infinite || !trimmed(layer["data"].bytes()).empty())) {
            const Size size = size_in(layer);
            cells = read_chunk(layer, layer["data"], {start.x, start.y, size.width, size.height}, store);
        }
        reading_.count_blocks(store);
        all_cells_ = bounding(all_cells_, cells);
        return cells;
    }

    Rect read_chunk(const Value& layer, const Value& data, Rect place, CellStore& store) {
        reading_.count_cells(size_of(place));
        std::vector<TileCode> codes =
            tiled_gids(reading_.file, layer, data, static_cast<std::size_t>(area(size_of(place))));
        if (codes.empty()) {
            return {};
        }
        tilesets_.turn_into_codes(codes);
        for (int y = 0; y < place.height; ++y) {
            const std::span row = std::span(codes).subspan(static_cast<std::size_t>(y) * place.width, place.width);
            store.put_row({place.x, place.y + y}, row, [&] { reading_.check_blocks(store); });
        }
        return level_.is_infinite ? used_cells(place, codes) : place;
    }

    LevelReading& reading_;
    LevelData& level_;
    Tiling tiling_;
    Point parallax_origin_;
    TiledTilesets::Known known_;
    TiledTilesets tilesets_;
    TiledObjects objects_{reading_, known_, tilesets_};
    Rect all_cells_;
};

} // namespace

void read_tiled_map(LevelReading& reading, const Value& map) {
    if (!reading.options.level.empty()) {
        fail(ErrorCode::not_found, reading.file, ": there is no level \"", reading.options.level,
             "\"; a Tiled map is one level");
    }
    TiledMap(reading, map).read(map);
}

} // namespace flipbook::detail
