#include "formats/io/sniff.hpp"

#include "formats/frame_names.hpp"

namespace flipbook::detail {
namespace {

using namespace std::string_view_literals;

struct Unread {
    std::size_t at;
    std::string_view signature;
    const char* what;
    const char* advice;
};

constexpr const char* save_as_png = "save it as PNG";
constexpr const char* export_page = "export the texture as PNG";
constexpr const char* unpack_it = "unpack it first, or make a ZIP of it";

constexpr std::array<Unread, 31> unread_formats{{
    {0, "8BPS", "a Photoshop file (PSD)", "export its frames or its sheet as PNG"},
    {0, "gimp xcf", "a GIMP file (XCF)", "export it as PNG, or as an animated GIF or WebP"},
    {0, "II*\0"sv, "a TIFF image", save_as_png},
    {0, "MM\0*"sv, "a TIFF image", save_as_png},
    {4, "ftypavi", "an AVIF image", "save it as PNG or WebP"},
    {4, "ftyphei", "a HEIC image", save_as_png},
    {4, "ftypmif", "an AVIF or HEIC image", save_as_png},
    {4, "ftyp", "a video", "export its frames as PNG, or as an animated WebP"},
    {0, "\x1A\x45\xDF\xA3", "a video", "export its frames as PNG, or as an animated WebP"},
    {4, "JXL ", "a JPEG XL image", save_as_png},
    {0, "\xFF\x0A", "a JPEG XL image", save_as_png},
    {0, "v/1\x01", "an OpenEXR image", save_as_png},
    {0, "\xABKTX", "a KTX texture", export_page},
    {0, "DDS ", "a DDS texture", export_page},
    {0, "PVR\x03", "a PVR texture", export_page},
    {44, "PVR!", "a PVR texture", export_page},
    {0, "CCZ!", "a compressed PVR texture (CCZ)", export_page},
    {0, "CCZp", "an encrypted PVR texture (CCZ)", export_page},
    {0, "\x13\xAB\xA1\x5C", "an ASTC texture", export_page},
    {0, "sB\x13\0"sv, "a Basis texture", export_page},
    {0, "PKM ", "an ETC texture (PKM)", export_page},
    {0, "bplist0", "a binary property list", "convert it with plutil -convert xml1"},
    {0, "RSRC", "a binary Godot resource", "save it as .tres"},
    {0, "RSCC", "a binary Godot resource", "save it as .tres"},
    {0, "wOF2", "a WOFF2 font", "open its TrueType or OpenType form with Font::load"},
    {0, "GDST", "a texture that Godot imported", "open the image that it was made from"},
    {0, "Rar!", "a RAR archive", unpack_it},
    {0, "7z\xBC\xAF", "a 7-Zip archive", unpack_it},
    {0, "\x1F\x8B\x08", "a gzip archive or a Unity package", unpack_it},
    {0, "%PDF", "a PDF or Illustrator file", "export it as PNG"},
    {0, "version https://git-lfs", "a Git LFS pointer", "run git lfs pull to get the file itself"},
}};

constexpr auto all_signs = column_of_formats([](const FormatRow& row) { return row.signs; });

struct Endings {
    std::string_view list;
    Holds holds = Holds::text;
};

constexpr auto all_endings = [] {
    std::array<Endings, formats.size() + json_dialects.size() + xml_dialects.size()> all{};
    std::size_t count = 0;
    for (const FormatSigns& signs : all_signs) {
        all.at(count++) = {signs.endings, signs.holds};
    }
    for (const JsonDialect& dialect : json_dialects) {
        all.at(count++) = {dialect.endings, dialect.holds};
    }
    for (const XmlDialect& dialect : xml_dialects) {
        all.at(count++) = {dialect.endings};
    }
    return all;
}();

std::optional<Holds> holdings_by_name(std::string_view name) {
    const std::string lower = lower_ascii(name);
    for (const Endings& endings : all_endings) {
        for (std::string_view rest = endings.list; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
            if (lower.ends_with(rest.substr(0, rest.find(' ')))) {
                return endings.holds;
            }
        }
    }
    return std::nullopt;
}

std::optional<Format> recognised(FileStart start, bool as_text) {
    for (std::size_t index = 0; index < all_signs.size(); ++index) {
        if ((all_signs[index].holds == Holds::text) == as_text && all_signs[index].recognises(start)) {
            return static_cast<Format>(index);
        }
    }
    return std::nullopt;
}

Format sniff_text(const File& file) {
    const std::string text = gist_of(file.chars());
    const FileStart gist{text};
    // A binary skeleton has no signature, and starts with a hash that may look like anything.
    if (lower_ascii(utf8(file.path.filename())).find(".skel") != std::string::npos &&
        file.chars().substr(0, 128).find("\0\0\0"sv) != std::string_view::npos) {
        not_a_sheet(file.path, "this is a Spine skeleton, which flipbook does not play; in Spine, export PNG frames");
    }
    if (gist.has("<") && !gist.mentions("<textureatlas") &&
        (gist.mentions("<html") || gist.mentions("<!doctypehtml"))) {
        not_a_sheet(file.path,
                    "this is an HTML page, not an image; download the picture itself, not the page that shows it");
    }
    if (gist.has("<") && !gist.mentions("<textureatlas") && (gist.mentions("<svg") || gist.mentions("<!doctypesvg"))) {
        not_a_sheet(file.path, "flipbook does not read an SVG drawing; export it as PNG");
    }
    const std::string_view head = gist.bytes.substr(0, text.find(']') + 1);
    if ((gist.has("[gd_") && head.ends_with("format=1]")) || (gist.has("<") && gist.mentions("<resource_file"))) {
        not_a_sheet(file.path, "flipbook does not read a file of Godot 2; save it with Godot 3 or 4");
    }
    if (const std::optional<Format> format = recognised(gist, true)) {
        return *format;
    }
    not_a_sheet(file.path,
                "not an image or a sheet that flipbook reads (PNG, JPEG, BMP, TGA, QOI, WebP, GIF, ZIP, an "
                "atlas in JSON, XML, .plist or .atlas, or a file of Aseprite, Piskel, Godot, Tiled or Unity)");
}

} // namespace

std::string gist_of(std::string_view bytes) {
    std::string gist;
    for (const char letter : bytes.substr(0, 8192)) {
        if (letter > ' ' && letter < 0x7F) {
            gist += letter;
        }
    }
    return lower_ascii(gist);
}

Format sniff(const File& file) {
    const FileStart start{file.chars()};
    if (start.bytes.empty()) {
        broken(file.path, "the file is empty");
    }
    if (const std::optional<Format> format = recognised(start, false)) {
        return *format;
    }
    for (const Unread& unread : unread_formats) {
        // A .atlas starts with its image's name, which may start as a signature does.
        if (start.has(unread.signature, unread.at) &&
            !has_image_extension(start.bytes.substr(0, start.bytes.find_first_of("\r\n")))) {
            fail(ErrorCode::unsupported, file.path, ": flipbook does not read ", unread.what, "; ", unread.advice);
        }
    }
    return sniff_text(file);
}

const FormatSigns& signs_of(Format format) {
    return all_signs[static_cast<std::size_t>(format)];
}

bool has_image_extension(std::string_view name) {
    return holdings_by_name(name).value_or(Holds::text) <= Holds::pictures;
}

bool is_hidden(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX";
}

FileRole role_of(std::string_view name) {
    const std::optional<Holds> holds = holdings_by_name(name);
    // A description is found through its art.
    if (!holds || is_hidden(name) || lower_ascii(name).ends_with(".flipbook.json")) {
        return FileRole::none;
    }
    return holds <= Holds::pictures ? FileRole::image : holds == Holds::drawing ? FileRole::source : FileRole::data;
}

void left_out(const Path& file, Format format) {
    const std::string option = signs_of(format).option.name;
    const bool has_readers = FLIPBOOK_OPTION(FLIPBOOK_READERS).is_on;
    fail(ErrorCode::unsupported, file, ": this build has no ", signs_of(format).name, " reader; configure with -D",
         has_readers || option == "FLIPBOOK_READERS" ? "" : "FLIPBOOK_READERS=ON -D", option, "=ON");
}

} // namespace flipbook::detail
