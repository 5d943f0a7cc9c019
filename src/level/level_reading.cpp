#include "level/level_reading.hpp"

#include "base/hex_color.hpp"
#include "formats/editors/tiled.hpp"
#include "formats/image/still.hpp"
#include "formats/io/linked_file.hpp"
#include "level/level_json.hpp"
#include "level/object_shapes.hpp"

#include <bit>

namespace flipbook::detail {

std::size_t LevelReading::add_layer(LevelLayer layer, LayerRecord record) {
    constexpr std::size_t most_layers = 4096;
    if (level.layers.size() == most_layers) {
        fail(ErrorCode::over_limit, file, ": it has more than the limit of ", most_layers, " layers");
    }
    record.path = layer.parent ? level.layer_records[*layer.parent].path + "/" + layer.name : layer.name;
    load.count_text(file, std::ssize(record.path));
    layer.offset = level.to_world.step(record.offset).rounded();
    layer.cell_size = record.tiling.cell;
    level.layers.push_back(std::move(layer));
    level.layer_records.push_back(std::move(record));
    return level.layers.size() - 1;
}

std::size_t LevelReading::add_tileset(LevelTileset tileset, TilesetRecord record) {
    const std::vector<TilesetRecord>& earlier = level.tileset_records;
    record.first = earlier.empty() ? 1 : earlier.back().first + static_cast<TileCode>(earlier.back().pictures.size());
    if (record.first + record.pictures.size() > number_bits) {
        fail(ErrorCode::over_limit, file, ": its tilesets have more than the limit of ", number_bits, " tiles");
    }
    tileset.tile_count = static_cast<int>(record.pictures.size());
    level.tilesets.push_back(std::move(tileset));
    level.tileset_records.push_back(std::move(record));
    return level.tilesets.size() - 1;
}

std::size_t LevelReading::add_image(const Path& holder, const std::string& name, std::optional<Color> color_key) {
    const std::pair key{name, std::bit_cast<std::uint32_t>(color_key.value_or(transparent))};
    if (!images_.contains(key)) {
        const Still still(load, read_linked(load, holder, name, false));
        load.count_frames(holder, 1, still.size());
        level.images.push_back(picture_of(to_straight_alpha(still.decode(), color_key, false), whole(still.size())));
        images_[key] = level.images.size() - 1;
    }
    return images_[key];
}

std::size_t LevelReading::add_object(LevelObject object, std::size_t layer) {
    const std::size_t index = level.objects.size();
    // Early versions of both editors gave no ids.
    if (object.id.text.empty() || level.objects_by_id.contains(object.id.text)) {
        object.id.text = message("#", index);
    }
    object.layer = layer;
    transform_object(object, level.to_world * Affine::shift(level.layer_records[layer].offset));
    level.objects_by_id.emplace(object.id.text, index);
    level.objects.push_back(std::move(object));
    return index;
}

void LevelReading::check_cells(std::int64_t count) const {
    if (count > options.most_cells) {
        fail(ErrorCode::over_limit, file, ": at least ", count, " cells, and the limit (most_cells) is ",
             options.most_cells);
    }
}

void LevelReading::count_cells(Size size) {
    if (size.width < 0 || size.height < 0) {
        broken(file, "a layer cannot be ", size);
    }
    check_cells(cells_ += area(size));
}

void LevelReading::check_blocks(const CellStore& filling) const {
    // A layer's edges may lie inside blocks, so each counts as a part of one.
    check_cells((blocks_ + static_cast<std::int64_t>(filling.block_count())) * (CellStore::block_cells / 2));
}

void LevelReading::count_copy(const Property& properties) {
    const auto* const text = std::get_if<std::string>(&properties.value);
    const auto* const path = std::get_if<Path>(&properties.value);
    load.count_entries(file, std::ssize(properties.members));
    load.count_text(file, std::ssize(properties.name) + (text != nullptr ? std::ssize(*text) : 0) +
                              (path != nullptr ? std::ssize(path->native()) : 0));
    for (const Property& member : properties.members) {
        count_copy(member);
    }
}

Json parse_level_file([[maybe_unused]] Load& load, const File& file) {
    const std::string start = gist_of(file.chars());
    if (start.starts_with('<')) {
#ifdef FLIPBOOK_READ_XML
        return parse_tiled_xml(load, file);
#else
        left_out(file.path, Format::xml);
#endif
    }
    if (!start.starts_with('{')) {
        fail(file.bytes.empty() ? ErrorCode::broken_file : ErrorCode::unsupported, file.path,
             file.bytes.empty() ? ": the file is empty" : ": this is not a file of Tiled's or LDtk's");
    }
#ifdef FLIPBOOK_READ_JSON
    return parse_level_json(load, file);
#else
    left_out(file.path, Format::json);
#endif
}

double length_in(const Value& value, double otherwise) {
    const double length = value.number_or(otherwise);
    if (!(std::abs(length) <= 1e9)) {
        value.refuse("is out of range: ", length);
    }
    return length;
}

float opacity_in(const Value& value) {
    return static_cast<float>(std::clamp(value.number_or(1), 0.0, 1.0));
}

std::optional<Color> level_color_in(const Value& value) {
    const std::string text = value.text();
    const std::string hex = text.substr(text.starts_with('#') ? 1 : 0);
    if (hex.empty()) {
        return std::nullopt;
    }
    const std::optional<Color> color = color_from(hex.substr(hex.size() == 8 ? 2 : 0));
    const std::optional<Color> alpha = color_from(hex.size() == 8 ? hex.substr(0, 6) : "ff0000");
    if (!color || !alpha) {
        value.refuse("should be a colour such as \"#ff00ff\"");
    }
    return Color{color->r, color->g, color->b, alpha->r};
}

Path file_named_in(const Path& holder, std::string_view name) {
    return (holder.parent_path() / path_in_data_file(name)).lexically_normal();
}

std::int64_t long_integer_in(const Value& value) {
    const double number = value.number();
    if (!(std::abs(number) <= 0x1p53)) {
        value.refuse("is out of range: ", number);
    }
    return std::llround(number);
}

} // namespace flipbook::detail
