#include "level/tiled/tilesets.hpp"

#include "formats/editors/tiled.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"
#include "level/tiled/objects.hpp"
#include "level/tiled/properties.hpp"

#include <set>

namespace flipbook::detail {
namespace {

std::optional<Point> object_anchor_named(std::string_view name) {
    const auto share = [&](std::string_view low, std::string_view high) {
        return name.find(low) != std::string_view::npos ? 0 : name.find(high) != std::string_view::npos ? 1 : 0.5;
    };
    return name.empty() || name == "unspecified" ? std::nullopt
                                                 : std::optional(Point{share("left", "right"), share("top", "bottom")});
}

void take_art(TilesetRecord& record, Load& load, const Path& file, const Value& tileset) {
    SheetData sheet = read_tiled(load, file, tileset);
    const TilesetNotes notes = sheet.tileset.value_or(TilesetNotes{});
    record.pictures = std::move(sheet.pictures);
    record.offset = notes.offset;
    if (!tileset["image"]) {
        std::set<double> ids;
        for (const Value& tile : tileset["tiles"].items()) {
            ids.insert(tile["image"].text().empty() ? -1 : tiled_id(tile));
        }
        for (int id = 0; id < std::ssize(record.pictures); ++id) {
            record.pictures[id] = ids.contains(id) ? record.pictures[id] : Picture{};
        }
    }
    for (const Clip& clip : notes.clips) {
        const auto owner = notes.owners.find(clip.name);
        if (owner == notes.owners.end() || !record.has(owner->second)) {
            continue;
        }
        const Size size = record.pictures[owner->second].size;
        const auto is_stretched = [&](int frame) { return record.pictures[frame].size != size; };
        load.count_frames(file, std::count_if(clip.frames.begin(), clip.frames.end(), is_stretched), size);
        record.animations[owner->second] = clip;
    }
}

std::size_t read_tileset(LevelReading& reading, const Path& file, const Value& tileset) {
    TilesetRecord record{.fills_cell = tileset["tilerendersize"].text() == "grid",
                         .keeps_aspect = tileset["fillmode"].text() == "preserve-aspect-fit",
                         .object_anchor = object_anchor_named(tileset["objectalignment"].text())};
    take_art(record, reading.load, file, tileset);
    const auto info_of = [&](double id) -> TileInfo* {
        return id >= 0 && id < static_cast<double>(record.pictures.size()) ? &record.infos[static_cast<int>(id)]
                                                                           : nullptr;
    };
    for (const Value& tile : tileset["tiles"].items()) {
        if (TileInfo* const info = info_of(tiled_id(tile))) {
            *info = {tiled_class(tile), tiled_properties(file, tile)};
            for (const Value& shape : tile["objectgroup"]["objects"].items()) {
                info->shapes.push_back(tiled_shape(reading, file, shape));
            }
        }
    }
    for (const Value& old : tileset["tileproperties"].items()) {
        if (TileInfo* const info = info_of(number_in(old.key()).value_or(-1))) {
            info->properties = tiled_properties(file, old, tileset["tilepropertytypes"][old.key()]);
        }
    }
    return reading.add_tileset({tileset["name"].text(),
                                tileset["class"].text(),
                                tiled_properties(file, tileset),
                                {tileset["tilewidth"].integer_or(0), tileset["tileheight"].integer_or(0)}},
                               std::move(record));
}

std::size_t tileset_of_entry(LevelReading& reading, TiledTilesets::Known& known, const Path& holder,
                             const Value& entry) {
    const std::string source = entry["source"].text();
    if (source.empty()) {
        return reading.within("tileset", entry["name"].text(), [&] { return read_tileset(reading, holder, entry); });
    }
    const Path path = file_named_in(holder, source);
    if (!known.contains(path)) {
        const std::size_t index = reading.within("tileset", source, [&] {
            const File file = read_linked(reading.load, holder, source, false);
            const Json json = parse_level_file(reading.load, file);
            const Value tileset(reading.load, file.path, json);
            if (!tileset["tilewidth"] || tileset["type"].text() == "map") {
                broken(file.path, "this is not a tileset");
            }
            return read_tileset(reading, file.path, tileset);
        });
        known[path] = index;
    }
    return known[path];
}

} // namespace

TiledTilesets::TiledTilesets(LevelReading& reading, Known& known, const Path& file, const std::vector<Value>& entries)
    : level_(reading.level), file_(file) {
    for (const Value& entry : entries) {
        const int first = entry["firstgid"].integer();
        if (first < 1) {
            entry["firstgid"].refuse("is ", first, ", but tiles count from 1");
        }
        by_first_gid_[static_cast<std::uint32_t>(first)] = tileset_of_entry(reading, known, file, entry);
    }
}

std::map<std::uint32_t, std::size_t>::const_iterator TiledTilesets::holder_of(std::uint32_t number) const {
    auto holder = by_first_gid_.upper_bound(number);
    if (holder == by_first_gid_.begin()) {
        broken(file_, "it uses tile ", number, ", which is in none of its tilesets");
    }
    --holder;
    if (!level_.tileset_records[holder->second].has(number - holder->first)) {
        const LevelTileset& tileset = level_.tilesets[holder->second];
        broken(file_, "it uses tile ", number, ", but tileset \"", tileset.name, "\", which starts at ", holder->first,
               " and has ", tileset.tile_count, " ids, has no id ", number - holder->first);
    }
    return holder;
}

TileCode TiledTilesets::code_of(std::uint32_t gid) const {
    const std::uint32_t number = gid & ~flag_bits;
    if (number == 0) {
        return 0;
    }
    const auto holder = holder_of(number);
    return (gid & flag_bits) | (level_.tileset_records[holder->second].first + number - holder->first);
}

void TiledTilesets::turn_into_codes(std::span<std::uint32_t> gids) const {
    // A layer has few different tiles, and many cells.
    std::array<std::pair<std::uint32_t, TileCode>, 256> recent{};
    for (std::uint32_t& gid : gids) {
        const std::uint32_t number = gid & ~flag_bits;
        auto& [known, code] = recent[number % recent.size()];
        if (known != number) {
            code = code_of(number);
            known = number;
        }
        gid = number != 0 ? code | (gid & flag_bits) : 0;
    }
}

} // namespace flipbook::detail
