#pragma once

// Small levels, written here from the editors' specifications. The fuzzer starts from them too.

#include "support/samples.hpp"

#include <flipbook/level.hpp>

namespace flipbook::test {

/// Four tiles of 2×2: the first has no symmetry, and the others are red, green and blue.
inline Image level_tiles() {
    return drawing({"rgrrggbb", "bwrrggbb"});
}

/// 8×8 cells that run through tiles 1, 2 and 3, as the editor's libraries compress them.
constexpr const char* zlib_cells = "eJxjZGBgYAJiZiBmHIFsAEFUAIA=";
constexpr const char* gzip_cells = "H4sIAAAAAAACA2NkYGBgAmJmIGYcgWwAfiaK6gABAAA=";
constexpr const char* zstd_cells = "KLUv/WAAAJ0AAGABAAAAAgAAAAMAAAABAPFTJQk=";

inline std::string tmx_layer(const std::string& name, Size size, const std::string& data,
                             const std::string& encoding = R"(encoding="csv")") {
    return R"(<layer name=")" + name + R"(" width=")" + std::to_string(size.width) + R"(" height=")" +
           std::to_string(size.height) + R"("><data )" + encoding + ">" + data + "</data></layer>";
}

/// The attributes come first, and so win.
inline std::string tmx(const std::string& body, const std::string& attributes = "") {
    return "<map " + attributes + R"( orientation="orthogonal" width="8" height="8" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="sets/tiles.tsx"/>)" +
           body + "</map>";
}

inline const Files& level_samples() {
    static const Files files{
        {"tiles.png", encoded(level_tiles())},
        {"tree.png", encoded(Image({2, 8}, green))},
        {"sets/tiles.tsx", R"(<tileset name="tiles" tilewidth="2" tileheight="2"><image source="../tiles.png"/>
            <tile id="0" type="chest"><properties><property name="gold" type="int" value="5"/>
                <property name="locked" type="bool" value="true"/></properties>
                <objectgroup><object id="1" type="wall" x="1" y="0" width="1" height="0.5"/></objectgroup></tile>
            </tileset>)"},
        {"sets/chest.tx", R"(<template><tileset firstgid="7" source="tiles.tsx"/>
            <object name="chest" gid="7" width="4" height="4"><properties><property name="gold" type="int" value="9"/>
            <property name="sound" type="file" value="creak.ogg"/></properties></object></template>)"},
        {"sets/door.tj",
         R"({"type": "template", "object": {"name": "door", "ellipse": true, "width": 3, "height": 1}})"},
        {"map.tmx", tmx(R"(<properties><property name="story">two
lines</property><property name="sky" type="color" value="#80102030"/>
              <property name="stats" type="class"><properties><property name="speed" type="float" value="1.5"/></properties></property>
              <property name="steps" type="list"><item type="int" value="3"/><item value="x"/></property></properties>
            <tileset firstgid="10" name="trees" tilewidth="2" tileheight="8"><tile id="2"><image source="tree.png"/>
              <animation><frame tileid="2" duration="50"/></animation></tile></tileset>
            <imagelayer name="sky" repeatx="1" parallaxx="0.5"><image source="tiles.png" trans="ffffff"/></imagelayer>
            <group name="land" offsetx="4" opacity="0.5">)" +
                        tmx_layer("zlib", {8, 8}, zlib_cells, R"(encoding="base64" compression="zlib")") +
                        tmx_layer("zstd", {8, 8}, zstd_cells, R"(encoding="base64" compression="zstd")") +
                        tmx_layer("ground", {2, 1}, "2684354561,12") + R"(</group>
            <objectgroup name="things" offsety="10">
              <object id="1" template="sets/chest.tx" x="2" y="6"/>
              <object id="2" template="sets/door.tj" type="exit" x="1" y="1"><properties>
                <property name="key" type="object" value="1"/></properties></object>
              <object id="3" name="path" x="4" y="2" rotation="90"><polyline points="0,0 3,0 3,1.5"/></object>
              <object id="4" name="sign" x="0" y="0" width="9" height="9"><text>Hello</text></object></objectgroup>)")},
        {"map.tmj", R"({"type": "map", "orientation": "hexagonal", "hexsidelength": 1, "staggeraxis": "x",
            "infinite": true, "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2,
            "properties": [{"name": "stats", "type": "class", "value": {"speed": 1.5, "data": [7], "on": true}}],
            "tilesets": [{"firstgid": 1, "source": "sets/tiles.tsx"}],
            "layers": [{"type": "tilelayer", "name": "far", "chunks": [
                {"x": -32, "y": -16, "width": 2, "height": 1, "data": [805306369, 2]},
                {"x": 1000000, "y": 0, "width": 1, "height": 1, "data": [3]}]},
              {"type": "objectgroup", "name": "things", "objects": [{"id": 1, "gid": 1, "x": 1, "y": 2},
                {"id": 2, "polygon": [{"x": 0, "y": 0}, {"x": 2, "y": 1}, {"x": 0, "y": 3}]}]}]})"},
        {"cave.ldtkl", R"({"identifier": "Cave", "pxWid": 2, "pxHei": 2, "layerInstances": [
            {"__identifier": "Walls", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 2, "__cWid": 1, "__cHei": 1,
             "__tilesetDefUid": 5, "gridTiles": [{"px": [0, 0], "src": [6, 0], "f": 0}]}]})"},
        {"world.ldtk",
         R"({"defs": {"tilesets": [{"uid": 5, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 2,
              "customData": [{"tileId": 1, "data": "hot"}], "enumTags": [{"enumValueId": "Solid", "tileIds": [1]}]}],
            "layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "lava", "color": "#FF0000"}]}, {"uid": 2}]},
            "levels": [], "worlds": [
            {"identifier": "Over", "worldLayout": "LinearHorizontal", "levels": [
              {"identifier": "Start", "worldX": -1, "pxWid": 6, "pxHei": 4, "__bgColor": "#000080", "bgRelPath": "tree.png",
               "__bgPos": {"topLeftPx": [4, 0], "scale": [1, 1], "cropRect": [0, 2, 2, 4]},
               "fieldInstances": [{"__identifier": "music", "__type": "FilePath", "__value": "tunes/a.ogg"}],
               "layerInstances": [
                {"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__gridSize": 2, "entityInstances": [
                  {"__identifier": "Bat", "iid": "b-1", "px": [3, 4], "__pivot": [0.5, 1], "width": 2, "height": 3, "fieldInstances": [
                    {"__identifier": "life", "__type": "Int", "__value": 3},
                    {"__identifier": "loot", "__type": "LocalEnum.Item", "__value": "Key"},
                    {"__identifier": "friend", "__type": "EntityRef", "__value": {"entityIid": "b-1", "levelIid": "l"}},
                    {"__identifier": "none", "__type": "Float", "__value": null},
                    {"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 0, "cy": 1}]}]}]},
                {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 2, "__cWid": 3, "__cHei": 2,
                 "__tilesetDefUid": 5, "intGridCsv": [0, 2, 0, 0, 0, 1], "autoLayerTiles": [
                  {"px": [0, 0], "src": [2, 0], "f": 0, "d": [1, 2]}, {"px": [0, 0], "src": [0, 0], "f": 1, "a": 1},
                  {"px": [3, 3], "src": [6, 0], "f": 0}]}]},
              {"identifier": "Cave", "worldX": -1, "pxWid": 2, "pxHei": 2, "externalRelPath": "cave.ldtkl", "layerInstances": null}]},
            {"identifier": "Under", "levels": [{"identifier": "Cave", "worldX": 8, "pxWid": 10, "pxHei": 2}]}]})"}};
    return files;
}

/// Loads `bytes` under that name. Every other name is in `others`, or is one of the samples.
inline Level load_level(const std::string& name, const std::string& bytes, LevelOptions options = {},
                        Files others = {}) {
    others.emplace(name, bytes);
    options.read_file = [others](const std::filesystem::path& path) -> std::optional<std::vector<std::byte>> {
        for (const Files* files : {&others, &level_samples()}) {
            if (const auto found = files->find(path.generic_string()); found != files->end()) {
                const auto view = std::as_bytes(std::span(found->second));
                return std::vector(view.begin(), view.end());
            }
        }
        return std::nullopt;
    };
    return Level::load(name, options);
}

inline Level sample_level(const std::string& name, const LevelOptions& options = {}) {
    return load_level(name, level_samples().at(name), options);
}

} // namespace flipbook::test
