#include "formats/io/sniff.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/png_chunks.hpp"

namespace flipbook::detail {
namespace {

using namespace std::string_view_literals;

/// TGA has no signature, so check that its header makes sense.
bool looks_like_tga(std::string_view data) {
    const auto is_one_of = [&](std::size_t at, std::string_view values) {
        return values.find(data[at]) != std::string_view::npos;
    };
    return data.size() >= 18 && is_one_of(1, "\0\1"sv) && is_one_of(2, "\1\2\3\11\12\13"sv) &&
           is_one_of(16, "\10\17\20\30\40"sv) && (data[1] == 1) == is_one_of(2, "\1\11"sv) &&
           (data[1] == 0 || is_one_of(7, "\10\17\20\30\40"sv));
}

/// The start of a text in lower case, less its blanks, byte order mark and UTF-16's zero bytes.
std::string gist_of(std::string_view data) {
    std::string gist;
    for (const char letter : data.substr(0, 8192)) {
        if (letter > ' ' && letter < 0x7F) {
            gist += letter;
        }
    }
    return lower_ascii(gist);
}

struct Unread {
    std::size_t at;
    std::string_view signature;
    const char* what;
    const char* advice;
};

constexpr const char* save_as_png = "save it as PNG";
constexpr const char* export_page = "export the texture as PNG";
constexpr const char* unpack_it = "unpack it first, or make a ZIP of it";

constexpr std::array<Unread, 28> unread_formats{{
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
    {0, "CCZ!", "a compressed PVR texture (CCZ)", export_page},
    {0, "CCZp", "an encrypted PVR texture (CCZ)", export_page},
    {0, "\x13\xAB\xA1\x5C", "an ASTC texture", export_page},
    {0, "sB\x13\0"sv, "a Basis texture", export_page},
    {0, "PKM ", "an ETC texture (PKM)", export_page},
    {0, "bplist0", "a binary property list", "convert it with plutil -convert xml1"},
    {0, "RSRC", "a binary Godot resource", "save it as .tres"},
    {0, "RSCC", "a binary Godot resource", "save it as .tres"},
    {0, "Rar!", "a RAR archive", unpack_it},
    {0, "7z\xBC\xAF", "a 7-Zip archive", unpack_it},
    {0, "\x1F\x8B\x08", "a gzip archive or a Unity package", unpack_it},
    {0, "%PDF", "a PDF or Illustrator file", "export it as PNG"},
    {0, "version https://git-lfs", "a Git LFS pointer", "run git lfs pull to get the file itself"},
}};

struct FormatNames {
    const char* name;
    const char* option;
};

FormatNames names_of(Format format) {
    constexpr std::array<FormatNames, 16> names{{{"PNG", ""},
                                                 {"JPEG", ""},
                                                 {"BMP", ""},
                                                 {"TGA", ""},
                                                 {"QOI", "FLIPBOOK_READ_QOI"},
                                                 {"WebP", "FLIPBOOK_READ_WEBP"},
                                                 {"PNG", ""},
                                                 {"animated WebP", "FLIPBOOK_READ_WEBP"},
                                                 {"GIF", "FLIPBOOK_READ_GIF"},
                                                 {"Aseprite", "FLIPBOOK_READERS"},
                                                 {"ZIP", "FLIPBOOK_READ_ZIP"},
                                                 {"JSON", "FLIPBOOK_READ_JSON"},
                                                 {"XML", "FLIPBOOK_READ_XML"},
                                                 {".atlas", "FLIPBOOK_READERS"},
                                                 {"Godot", "FLIPBOOK_READERS"},
                                                 {"Unity", "FLIPBOOK_READ_UNITY"}}};
    return names[static_cast<std::size_t>(format)];
}

Format sniff_text(const File& file) {
    const std::string gist = gist_of(file.chars());
    const auto mentions = [&](std::string_view word) { return gist.find(word) != std::string::npos; };
    // A binary skeleton has no signature, and starts with a hash that may look like anything.
    if (lower_ascii(utf8(file.path.filename())).find(".skel") != std::string::npos &&
        file.chars().substr(0, 128).find("\0\0\0"sv) != std::string_view::npos) {
        not_a_sheet(file.path, "this is a Spine skeleton, which flipbook does not play; in Spine, export PNG frames");
    }
    if (gist.starts_with('<')) {
        if (!mentions("<textureatlas") && (mentions("<html") || mentions("<!doctypehtml"))) {
            not_a_sheet(file.path,
                        "this is an HTML page, not an image; download the picture itself, not the page that shows it");
        }
        return Format::xml;
    }
    if (gist.starts_with('{') || gist.starts_with("[{") || gist.starts_with("//") || gist.starts_with("/*")) {
        return Format::json;
    }
    if (gist.starts_with("[gd_")) {
        return Format::godot;
    }
    if (gist.starts_with("fileformatversion:")) {
        return Format::unity;
    }
    if (mentions("size:") || mentions("bounds:") || mentions("xy:")) {
        return Format::gdx_atlas;
    }
    not_a_sheet(file.path,
                "not an image or a sheet that flipbook reads (PNG, JPEG, BMP, TGA, QOI, WebP, GIF, ZIP, an "
                "atlas in JSON, XML, .plist or .atlas, or a file of Aseprite, Piskel, Godot, Tiled or Unity)");
}

} // namespace

Format sniff(const File& file) {
    const std::string_view data = file.chars();
    const auto has = [&](std::size_t at, std::string_view sign) {
        return data.size() >= at && data.substr(at).starts_with(sign);
    };
    if (data.empty()) {
        broken(file.path, "the file is empty");
    }
    if (has(4, "\xE0\xA5") && data.size() > 13 && data[13] == 0) {
        return Format::aseprite;
    }
    for (const auto& [sign, format] : {std::pair{"\x89PNG"sv, Format::png},
                                       {"\xFF\xD8\xFF"sv, Format::jpeg},
                                       {"GIF87a"sv, Format::gif},
                                       {"GIF89a"sv, Format::gif},
                                       {"qoif"sv, Format::qoi},
                                       {"PK\3\4"sv, Format::zip},
                                       {"PK\5\6"sv, Format::zip}}) {
        if (has(0, sign)) {
            return is_animated_png(data) ? Format::animated_png : format;
        }
    }
    if (has(0, "BM") && has(16, "\0\0"sv)) {
        return Format::bmp;
    }
    if (has(0, "RIFF") && has(8, "WEBP")) {
        return has(12, "VP8X") && (byte_at(data, 20) & 2) != 0 ? Format::animated_webp : Format::webp;
    }
    if (looks_like_tga(data)) {
        return Format::tga;
    }
    for (const Unread& unread : unread_formats) {
        // A .atlas starts with its image's name, which may start as a signature does.
        if (has(unread.at, unread.signature) && !has_image_extension(data.substr(0, data.find_first_of("\r\n")))) {
            fail(ErrorCode::unsupported, file.path, ": flipbook does not read ", unread.what, "; ", unread.advice);
        }
    }
    return sniff_text(file);
}

const char* name_of(Format format) {
    return names_of(format).name;
}

void left_out(const Path& file, Format format) {
    const std::string option = names_of(format).option;
    const bool has_readers =
#ifdef FLIPBOOK_READERS
        true;
#else
        false;
#endif
    fail(ErrorCode::unsupported, file, ": this build has no ", name_of(format), " reader; configure with -D",
         has_readers || option == "FLIPBOOK_READERS" ? "" : "FLIPBOOK_READERS=ON -D", option, "=ON");
}

} // namespace flipbook::detail
