#include "base/level_refusal.hpp"
#include "formats/format_table.hpp"
#include "formats/frame_names.hpp"
#include "formats/io/xml.hpp"

namespace flipbook::detail {

SheetData read_xml(Load& load, const File& file) {
    const pugi::xml_document document = parse_xml(load, file);
    const pugi::xml_node root = document.document_element();
    const std::string name = lower_ascii(root.name());
    for (const XmlDialect& dialect : xml_dialects) {
        if (name == dialect.root) {
            return dialect.read(load, file.path, root);
        }
    }
    not_a_sheet(file.path,
                name == "map"            ? level_refusal
                : name == "spriter_data" ? "flipbook does not play a Spriter skeleton; in Spriter, export PNG frames"
                : name == "font"         ? "this is a font; open it with Font::load"
                                         : message("this XML has <", root.name(),
                                                   "> at its top, where a sheet has <TextureAtlas>, <plist> or <tileset>"));
}

} // namespace flipbook::detail
