#pragma once

#include "formats/image/decoders.hpp"
#include "formats/io/png_chunks.hpp"
#include "formats/io/value.hpp"

namespace pugi {
class xml_node;
}

// Every format that is read. To add one, declare its reader here and give it a row: in `formats`, or if it is a kind of
// JSON or XML, in the table of those. Its source file goes into cmake/library.cmake.
namespace flipbook::detail {

SheetData read_animated_png(Load& load, const File& file);
SheetData read_animated_webp(Load& load, const File& file);
SheetData read_gif(Load& load, const File& file);
SheetData read_aseprite(Load& load, const File& file);
SheetData read_zip(Load& load, const File& file);
SheetData read_json(Load& load, const File& file);
SheetData read_xml(Load& load, const File& file);
SheetData read_gdx_atlas(Load& load, const File& file);
SheetData read_godot(Load& load, const File& file);
SheetData read_unity(Load& load, const File& file);

/// TexturePacker's JSON and its dialects: PixiJS, Phaser, Aseprite and flipbook's own.
SheetData read_json_atlas(Load& load, const Path& file, Json& json);
SheetData read_easel_atlas(Load& load, const Path& file, Json& json);
SheetData read_piskel(Load& load, const Path& file, Json& json);
SheetData read_tiled_json(Load& load, const Path& file, Json& json);

SheetData read_xml_atlas(Load& load, const Path& file, pugi::xml_node root);
SheetData read_plist_atlas(Load& load, const Path& file, pugi::xml_node root);
SheetData read_tiled_xml(Load& load, const Path& file, pugi::xml_node root);

/// In the order of their rows.
enum class Format {
    aseprite,
    animated_png,
    png,
    jpeg,
    gif,
    qoi,
    zip,
    bmp,
    animated_webp,
    webp,
    tga,
    xml,
    json,
    godot,
    unity,
    gdx_atlas
};

enum class Holds {
    one_picture,
    /// A moving picture, whose first frame may serve as a still one.
    pictures,
    /// An editor's pixels, in frames.
    drawing,
    files,
    text
};

/// A file's bytes or, for a format of text, its `gist_of`.
struct FileStart {
    std::string_view bytes;

    [[nodiscard]] constexpr bool has(std::string_view sign, std::size_t at = 0) const {
        return bytes.size() >= at && bytes.substr(at).starts_with(sign);
    }
    [[nodiscard]] constexpr bool mentions(std::string_view word) const { return bytes.find(word) != bytes.npos; }
    [[nodiscard]] constexpr bool has_one_of(std::string_view values, std::size_t at) const {
        return at < bytes.size() && values.find(bytes[at]) != values.npos;
    }
};

struct BuildOption {
    const char* name = "";
    bool is_on = true;
};

// An option that is off is no macro, and so expands to its own name.
#define FLIPBOOK_QUOTED(text) #text
#define FLIPBOOK_OPTION(name)                                                                                          \
    BuildOption {                                                                                                      \
#name, std::string_view(#name) != FLIPBOOK_QUOTED(name)                                                        \
    }

struct FormatSigns {
    const char* name;
    Holds holds;
    /// Those by which a folder's files are chosen, with a space after each.
    std::string_view endings;
    bool (*recognises)(FileStart start);
    BuildOption option{};
};

struct FormatRow {
    Format format;
    FormatSigns signs;
    SheetData (*read)(Load& load, const File& file) = nullptr;
    Decoder decoder{};
};

/// TGA has no signature, so this checks that its header makes sense.
inline bool looks_like_tga(FileStart start) {
    using namespace std::string_view_literals;
    constexpr std::string_view depths = "\10\17\20\30\40";
    return start.bytes.size() >= 18 && start.has_one_of("\0\1"sv, 1) && start.has_one_of("\1\2\3\11\12\13", 2) &&
           start.has_one_of(depths, 16) && start.has("\1", 1) == start.has_one_of("\1\11", 2) &&
           (!start.has("\1", 1) || start.has_one_of(depths, 7));
}

inline bool is_webp(FileStart start) {
    return start.has("RIFF") && start.has("WEBP", 8);
}

/// The first row that recognises a file takes it. Use the table only while compiling, through `column_of_formats`, so
/// that a reader which is not built is never linked.
// clang-format off
inline constexpr std::array<FormatRow, 16> formats{{
    {Format::aseprite, {"Aseprite", Holds::drawing, ".aseprite .ase ",
        [](FileStart start) { return start.has("\xE0\xA5", 4) && start.has({"\0", 1}, 13); },
        FLIPBOOK_OPTION(FLIPBOOK_READERS)}, read_aseprite},
    {Format::animated_png, {"PNG", Holds::pictures, ".apng ",
        [](FileStart start) { return is_animated_png(start.bytes); }}, read_animated_png, {stb_size, stb_decode}},
    {Format::png, {"PNG", Holds::one_picture, ".png ",
        [](FileStart start) { return start.has("\x89PNG"); }}, nullptr, {stb_size, stb_decode}},
    {Format::jpeg, {"JPEG", Holds::one_picture, ".jpg .jpeg ",
        [](FileStart start) { return start.has("\xFF\xD8\xFF"); }}, nullptr, {stb_size, stb_decode}},
    {Format::gif, {"GIF", Holds::pictures, ".gif ",
        [](FileStart start) { return start.has("GIF87a") || start.has("GIF89a"); },
        FLIPBOOK_OPTION(FLIPBOOK_READ_GIF)}, read_gif},
    {Format::qoi, {"QOI", Holds::one_picture, ".qoi ",
        [](FileStart start) { return start.has("qoif"); },
        FLIPBOOK_OPTION(FLIPBOOK_READ_QOI)}, nullptr, {qoi_size, decode_qoi}},
    {Format::zip, {"ZIP", Holds::files, "",
        [](FileStart start) { return start.has("PK\3\4") || start.has("PK\5\6"); },
        FLIPBOOK_OPTION(FLIPBOOK_READ_ZIP)}, read_zip},
    {Format::bmp, {"BMP", Holds::one_picture, ".bmp ",
        [](FileStart start) { return start.has("BM") && start.has({"\0\0", 2}, 16); }}, nullptr, {bmp_size, decode_bmp}},
    {Format::animated_webp, {"animated WebP", Holds::pictures, "",
        [](FileStart start) { return is_webp(start) && start.has("VP8X", 12) && (byte_at(start.bytes, 20) & 2) != 0; },
        FLIPBOOK_OPTION(FLIPBOOK_READ_WEBP)}, read_animated_webp},
    {Format::webp, {"WebP", Holds::one_picture, ".webp ", is_webp,
        FLIPBOOK_OPTION(FLIPBOOK_READ_WEBP)}, nullptr, {webp_size, decode_webp}},
    {Format::tga, {"TGA", Holds::one_picture, ".tga ", looks_like_tga}, nullptr, {stb_size, decode_tga}},
    {Format::xml, {"XML", Holds::text, ".xml ",
        [](FileStart gist) { return gist.has("<"); },
        FLIPBOOK_OPTION(FLIPBOOK_READ_XML)}, read_xml},
    {Format::json, {"JSON", Holds::text, ".json ",
        [](FileStart gist) { return gist.has("{") || gist.has("[{") || gist.has("//") || gist.has("/*"); },
        FLIPBOOK_OPTION(FLIPBOOK_READ_JSON)}, read_json},
    {Format::godot, {"Godot", Holds::text, ".tres ",
        [](FileStart gist) { return gist.has("[gd_"); },
        FLIPBOOK_OPTION(FLIPBOOK_READERS)}, read_godot},
    {Format::unity, {"Unity", Holds::text, ".png.meta ",
        [](FileStart gist) {
            return gist.has("fileformatversion:") ||
                   ((gist.has("---") || gist.has("%yaml")) && gist.mentions("fileformatversion:"));
        },
        FLIPBOOK_OPTION(FLIPBOOK_READ_UNITY)}, read_unity},
    {Format::gdx_atlas, {".atlas", Holds::text, ".atlas .atlas.txt ",
        [](FileStart gist) { return gist.mentions("size:") || gist.mentions("bounds:") || gist.mentions("xy:"); },
        FLIPBOOK_OPTION(FLIPBOOK_READERS)}, read_gdx_atlas},
}};

struct JsonDialect {
    std::string_view endings;
    Holds holds;
    /// `root` is an object.
    bool (*recognises)(const Value& root);
    SheetData (*read)(Load& load, const Path& file, Json& json);
};

inline constexpr std::array<JsonDialect, 4> json_dialects{{
    {"", Holds::text, [](const Value& root) {
        return root["images"].kind() == Json::Kind::array && root["frames"] && !root["meta"] && !root["flipbook"];
    }, read_easel_atlas},
    {"", Holds::text, [](const Value& root) { return root["frames"] || root["textures"] || root["flipbook"]; },
        read_json_atlas},
    {".piskel ", Holds::drawing, [](const Value& root) { return static_cast<bool>(root["piskel"]); }, read_piskel},
    {".tsj ", Holds::text, [](const Value& root) { return root["tilewidth"] && !root["tilesets"]; }, read_tiled_json},
}};
// clang-format on

struct XmlDialect {
    std::string_view endings;
    /// In lower case.
    std::string_view root;
    SheetData (*read)(Load& load, const Path& file, pugi::xml_node root);
};

inline constexpr std::array<XmlDialect, 3> xml_dialects{{{"", "textureatlas", read_xml_atlas},
                                                         {".plist ", "plist", read_plist_atlas},
                                                         {".tsx ", "tileset", read_tiled_xml}}};

/// One field of each row, by `Format`.
template <class Field> constexpr auto column_of_formats(Field field) {
    std::array<decltype(field(formats[0])), formats.size()> column{};
    for (const FormatRow& row : formats) {
        column.at(static_cast<std::size_t>(row.format)) = field(row);
    }
    return column;
}

} // namespace flipbook::detail
