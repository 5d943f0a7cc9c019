#include "formats/io/xml.hpp"

#include "formats/frame_names.hpp"

namespace flipbook::detail {

pugi::xml_document parse_xml(const Path& file, std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    if (!result) {
        const std::string_view before = text.substr(0, std::max<std::ptrdiff_t>(result.offset, 0));
        broken(file, "not valid XML at line ", std::count(before.begin(), before.end(), '\n') + 1, ": ",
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
