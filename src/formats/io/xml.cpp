#include "formats/io/xml.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/text.hpp"

namespace flipbook::detail {

pugi::xml_document parse_xml(Load& load, const File& file) {
    load.count_text(file.path, std::ssize(file.bytes));
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(file.bytes.data(), file.bytes.size());
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    // pugixml takes any encoding that it does not know for UTF-8, and does not check.
    const bool is_unconverted = result.encoding == pugi::encoding_utf8;
    if (is_unconverted && !is_utf8(file.chars())) {
        not_utf8(file.path, "the text");
    }
    if (!result) {
        const std::string_view before = file.chars().substr(0, std::max<std::ptrdiff_t>(result.offset, 0));
        broken(file.path, "not valid XML",
               is_unconverted ? message(" at line ", std::count(before.begin(), before.end(), '\n') + 1) : "", ": ",
               result.description());
    }
    return document;
}

std::optional<std::string_view> attribute(pugi::xml_node node, std::string_view lower_name) {
    for (const pugi::xml_attribute candidate : node.attributes()) {
        if (lower_ascii(candidate.name()) == lower_name) {
            return candidate.value();
        }
    }
    return std::nullopt;
}

} // namespace flipbook::detail
