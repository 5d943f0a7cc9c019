#include "formats/io/sniff.hpp"

#include "formats/frame_names.hpp"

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

} // namespace

Format sniff(const File& file) {
    const std::string_view data = file.chars();
    const auto has = [&](std::size_t at, std::string_view sign) {
        return data.size() >= at && data.substr(at).starts_with(sign);
    };
    const auto refuse = [&](const char* what) { fail(ErrorCode::unsupported, file.path, ": this is ", what); };
    if (data.empty()) {
        broken(file.path, "the file is empty");
    }
    if (has(4, "\xE0\xA5") && data.size() > 13 && data[13] == 0) {
        return Format::aseprite;
    }
    for (const auto& [sign, format] : {std::pair{"\x89PNG"sv, Format::png},
                                       {"\xFF\xD8\xFF"sv, Format::jpeg},
                                       {"GIF87a"sv, Format::gif},
                                       {"GIF89a"sv, Format::gif}}) {
        if (has(0, sign)) {
            return format;
        }
    }
    if (has(0, "BM") && has(16, "\0\0"sv)) {
        return Format::bmp;
    }
    if (has(0, "RIFF") && has(8, "WEBP")) {
        refuse("a WebP image, which flipbook does not read; save it as PNG");
    }
    if (has(0, "8BPS") || has(0, "II*\0"sv) || has(0, "MM\0*"sv) || has(4, "ftyp")) {
        refuse("a Photoshop, TIFF, AVIF or video file, which flipbook does not read; save it as PNG");
    }
    if (has(0, "PK\3\4")) {
        refuse("a ZIP archive; unpack it first");
    }
    if (has(0, "version https://git-lfs")) {
        refuse("a Git LFS pointer, not the file itself; run git lfs pull");
    }
    if (looks_like_tga(data)) {
        return Format::tga;
    }
    const std::string gist = gist_of(data);
    const auto mentions = [&](std::string_view word) { return gist.find(word) != std::string::npos; };
    if (gist.starts_with('<')) {
        if (!mentions("<textureatlas") && (mentions("<html") || mentions("<!doctypehtml"))) {
            refuse("an HTML page, not an image; download the picture itself, not the page that shows it");
        }
        return Format::xml;
    }
    if (gist.starts_with('{') || gist.starts_with("[{") || gist.starts_with("//") || gist.starts_with("/*")) {
        return Format::json;
    }
    if (mentions("size:") || mentions("bounds:") || mentions("xy:")) {
        return Format::gdx_atlas;
    }
    fail(ErrorCode::unsupported, file.path,
         ": not an image or a sheet that flipbook reads "
         "(PNG, JPEG, BMP, TGA, GIF, Aseprite, or an atlas in JSON, XML or .atlas)");
}

const char* name_of(Format format) {
    constexpr std::array names{"PNG", "JPEG", "BMP", "TGA", "GIF", "Aseprite", "JSON", "XML", ".atlas"};
    return names[static_cast<std::size_t>(format)];
}

} // namespace flipbook::detail
