// AngelCode's BMFont. Its text, its XML and its binary form have the same tags and fields.

#include "formats/fonts/font_source.hpp"
#include "formats/frame_names.hpp"
#include "formats/image/still.hpp"
#include "formats/io/bytes.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/io/text.hpp"

#ifdef FLIPBOOK_READ_XML
#include "formats/io/xml.hpp"
#endif

namespace flipbook::detail {
namespace {

struct FontTag {
    /// It and the fields' names are in lower case.
    std::string name;
    std::map<std::string, std::string_view> fields{};
};

FontTag tag_in_line(std::string_view line) {
    constexpr std::string_view blanks = " \t";
    const auto take = [&](std::size_t count) {
        const std::string_view taken = line.substr(0, count);
        line.remove_prefix(taken.size());
        return taken;
    };
    FontTag tag{lower_ascii(take(line.find_first_of(blanks)))};
    while (line.find('=') != std::string_view::npos) {
        const std::string key = lower_ascii(trimmed(take(line.find('='))));
        take(1);
        std::size_t end = line.find_first_of(blanks);
        if (line.starts_with('"')) {
            // Nothing is escaped, so a value ends at a quote that ends a word: letter=""" is one.
            end = line.find('"', 1);
            while (end < line.size() - 1 && blanks.find(line[end + 1]) == std::string_view::npos) {
                end = line.find('"', end + 1);
            }
            tag.fields[key] = take(end).substr(1);
            take(1);
        } else {
            tag.fields[key] = take(end);
        }
    }
    return tag;
}

/// A page of one channel holds each pixel's coverage as its grey.
Image with_alpha(Image page) {
    const auto is_grey = [](Color pixel) { return pixel.a == 255 && pixel.r == pixel.g && pixel.g == pixel.b; };
    if (std::all_of(page.pixels.begin(), page.pixels.end(), is_grey)) {
        for (Color& pixel : page.pixels) {
            pixel = {255, 255, 255, pixel.r};
        }
    }
    return page;
}

class BmFontReader {
public:
    BmFontReader(Load& load, const Path& file) : load_(load), file_(file) {}

    void take(const FontTag& tag) {
        if (tag.name == "info") {
            // It is negative if it is the em's and not the line's, and some exporters write anything.
            const auto size = tag.fields.find("size");
            const double stated = std::abs(size != tag.fields.end() ? number_in(size->second).value_or(0) : 0);
            font_.size = stated <= 32'767 ? static_cast<int>(stated) : 0;
        } else if (tag.name == "common") {
            font_.line_height = number(tag, "lineheight");
            font_.baseline = number(tag, "base", font_.line_height);
            if (number(tag, "packed", 0) != 0) {
                fail(ErrorCode::unsupported, file_,
                     ": its glyphs share pixels, one in each channel; export it without packing them");
            }
        } else if (tag.name == "distancefield") {
            fail(ErrorCode::unsupported, file_, ": this is a distance field font; export a plain bitmap font");
        } else if (tag.name == "page") {
            take_page(tag);
        } else if (tag.name == "chars") {
            promised_ = number(tag, "count", 0);
        } else if (tag.name == "char") {
            take_glyph(tag);
        } else if (tag.name == "kerning") {
            load_.count_entries(file_, 1);
            font_.kerning[{number(tag, "first"), number(tag, "second")}] = number(tag, "amount");
        }
    }

    FontSource finish() {
        if (font_.line_height <= 0 || font_.glyphs.empty()) {
            broken(file_, font_.line_height <= 0 ? "a BMFont needs a lineHeight above 0" : "the font has no glyphs");
        }
        // Some exporters count one too many.
        if (promised_ > taken_ + 1) {
            load_.warn(file_, "it counts ", counted(promised_, "glyph"), " but has ", taken_,
                       ", so it may be cut short");
        }
        return std::move(font_);
    }

private:
    int number(const FontTag& tag, const char* field, std::optional<int> otherwise = {}) {
        const auto found = tag.fields.find(field);
        const std::optional<double> value =
            found != tag.fields.end() ? number_in(found->second) : std::optional<double>(otherwise);
        if (!value) {
            broken(file_, "a ", tag.name, "'s ", field,
                   found != tag.fields.end() ? message(" is not a number: \"", found->second, "\"") : " is missing");
        }
        return whole_number(load_, file_, tag.name, field, *value);
    }

    void take_page(const FontTag& tag) {
        const auto name = tag.fields.find("file");
        const Still still(load_,
                          read_linked(load_, file_, name != tag.fields.end() ? name->second : "", pages_.empty()));
        pages_[number(tag, "id", 0)] = std::make_shared<const Image>(with_alpha(still.decode()));
    }

    void take_glyph(const FontTag& tag) {
        constexpr int farthest = 32'767;
        const int id = number(tag, "id");
        const Rect rect{number(tag, "x"), number(tag, "y"), number(tag, "width"), number(tag, "height")};
        SourceGlyph glyph{{}, number(tag, "xoffset", 0), number(tag, "yoffset", 0), number(tag, "xadvance")};
        if (std::max({std::abs(glyph.x), std::abs(glyph.y), std::abs(glyph.advance)}) > farthest) {
            broken(file_, "glyph ", id, " has an offset or an advance of more than ", farthest);
        }
        load_.count_frames(file_, 1, {std::max(rect.width, 1), std::max(rect.height, 1)});
        if (!is_empty(rect)) {
            const auto page = pages_.find(number(tag, "page", 0));
            if (page == pages_.end()) {
                broken(file_, "glyph ", id, " is on page ", number(tag, "page", 0), ", which the font does not name");
            }
            if (intersection(rect, whole(page->second->size)) != rect) {
                broken(file_, "glyph ", id, ", ", rect, ", is not inside its page, which is ", page->second->size);
            }
            glyph.picture = picture_of(page->second, rect);
        }
        ++taken_;
        (id < 0 ? font_.missing.emplace() : font_.glyphs[static_cast<char32_t>(id)]) = std::move(glyph);
    }

    Load& load_;
    const Path& file_;
    FontSource font_;
    std::map<int, std::shared_ptr<const Image>> pages_;
    int promised_ = 0;
    int taken_ = 0;
};

struct BinaryField {
    const char* name;
    std::size_t at;
    std::size_t bytes;
    bool is_signed = false;
};

/// Hands the reader a tag for each record of `size` bytes.
void take_records(BmFontReader& reader, const char* name, std::string_view block, std::size_t size,
                  std::initializer_list<BinaryField> fields) {
    std::vector<std::string> values(fields.size());
    for (; block.size() >= size; block.remove_prefix(size)) {
        FontTag tag{name};
        auto value = values.begin();
        for (const BinaryField& field : fields) {
            const std::size_t spare = 32 - 8 * field.bytes;
            const std::uint32_t bits = little_endian_at(block, field.at, field.bytes);
            *value = field.is_signed ? std::to_string(static_cast<std::int32_t>(bits << spare) >> spare)
                                     : std::to_string(bits);
            tag.fields[field.name] = *value++;
        }
        reader.take(tag);
    }
}

void take_binary(BmFontReader& reader, const File& file) {
    enum Block : std::uint8_t { info = 1, common, pages, glyphs, kerning };
    constexpr std::size_t header = 5;
    if (const std::uint32_t version = byte_at(file.chars(), 3); version != 3) {
        fail(ErrorCode::unsupported, file.path, ": this binary BMFont is of version ", version,
             ", and flipbook reads version 3; export it again");
    }
    for (std::string_view rest = file.chars().substr(4); !rest.empty();) {
        const std::uint32_t kind = byte_at(rest, 0);
        const std::size_t size = little_endian_at(rest, 1);
        if (rest.size() < header || size > rest.size() - header) {
            broken(file.path, "the font is cut short, in a block of type ", kind);
        }
        std::string_view block = rest.substr(header, size);
        rest.remove_prefix(header + size);
        if (kind == info) {
            take_records(reader, "info", block.substr(0, 2), 2, {{"size", 0, 2, true}});
        } else if (kind == common) {
            // The specification numbers this flag's bit from the other end than some exporters do.
            reader.take({"common", {{"lineheight", "0"}, {"packed", (byte_at(block, 10) & 0x81) != 0 ? "1" : "0"}}});
            take_records(reader, "common", block.substr(0, 4), 4, {{"lineheight", 0, 2}, {"base", 2, 2, true}});
        } else if (kind == glyphs) {
            take_records(reader, "char", block, 20,
                         {{"id", 0, 4, true},
                          {"x", 4, 2},
                          {"y", 6, 2},
                          {"width", 8, 2},
                          {"height", 10, 2},
                          {"xoffset", 12, 2, true},
                          {"yoffset", 14, 2, true},
                          {"xadvance", 16, 2, true},
                          {"page", 18, 1}});
        } else if (kind == kerning) {
            take_records(reader, "kerning", block, 10,
                         {{"first", 0, 4, true}, {"second", 4, 4, true}, {"amount", 8, 2, true}});
        }
        for (int page = 0; kind == pages && !block.empty(); ++page) {
            const std::string_view name = block.substr(0, block.find('\0'));
            const std::string id = std::to_string(page);
            reader.take({"page", {{"id", id}, {"file", name}}});
            block.remove_prefix(std::min(block.find_first_not_of('\0', name.size()), block.size()));
        }
    }
}

#ifdef FLIPBOOK_READ_XML
FontTag tag_of(pugi::xml_node node) {
    FontTag tag{lower_ascii(node.name())};
    for (const pugi::xml_attribute field : node.attributes()) {
        tag.fields[lower_ascii(field.name())] = field.value();
    }
    return tag;
}

void take_xml(BmFontReader& reader, Load& load, const File& file) {
    const pugi::xml_document document = parse_xml(load, file);
    const pugi::xml_node root = document.document_element();
    if (lower_ascii(root.name()) != "font") {
        fail(ErrorCode::unsupported, file.path,
             lower_ascii(root.name()) == "svg"
                 ? ": flipbook does not read an SVG font; convert it to TrueType"
                 : message(": this XML has <", root.name(), "> at its top, where a BMFont has <font>"));
    }
    // Glyphs need their pages, which XML may list after them.
    for (const bool pages : {true, false}) {
        for (const pugi::xml_node group : root.children()) {
            if ((lower_ascii(group.name()) == "pages") == pages) {
                reader.take(tag_of(group));
                for (const pugi::xml_node node : group.children()) {
                    reader.take(tag_of(node));
                }
            }
        }
    }
}
#else
void take_xml(BmFontReader& /*reader*/, Load& /*load*/, const File& file) {
    left_out(file.path, Format::xml);
}
#endif

} // namespace

FontSource read_bmfont(Load& load, const File& file) {
    if (file.chars().starts_with("wOF2")) {
        fail(ErrorCode::unsupported, file.path,
             ": flipbook does not read a WOFF2 font; use its TrueType or OpenType form");
    }
    const std::string start = gist_of(file.chars());
    BmFontReader reader(load, file.path);
    if (file.chars().starts_with("BMF")) {
        take_binary(reader, file);
    } else if (start.starts_with('<')) {
        take_xml(reader, load, file);
    } else if (start.starts_with("info") || start.starts_with("common")) {
        const std::string whole_text = text_of(load, file);
        std::string_view text = whole_text;
        while (!text.empty()) {
            const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
            reader.take(tag_in_line(trimmed(text.substr(0, end))));
            text.remove_prefix(std::min(end + 1, text.size()));
        }
    } else {
        fail(ErrorCode::unsupported, file.path,
             ": this is not a BMFont, TrueType or OpenType font; for a picture of letters, use Font::from_grid");
    }
    return reader.finish();
}

} // namespace flipbook::detail
