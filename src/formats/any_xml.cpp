#include "formats/editors/tiled.hpp"
#include "formats/frame_names.hpp"
#include "formats/io/text.hpp"
#include "formats/readers.hpp"
#include "formats/xml_readers.hpp"

namespace flipbook::detail {

SheetData read_xml(Load& load, const File& file) {
    const pugi::xml_document document = parse_xml(file.path, text_of(load, file));
    const pugi::xml_node root = document.document_element();
    const std::string name = lower_ascii(root.name());
    if (name == "textureatlas") {
        return read_xml_atlas(load, file.path, root);
    }
    if (name == "plist") {
        return read_plist_atlas(load, file.path, root);
    }
    if (name == "tileset") {
        return read_tiled_xml(load, file.path, root);
    }
    not_a_sheet(file.path,
                name == "map"            ? tiled_map_refusal
                : name == "svg"          ? "flipbook does not read an SVG drawing; export it as PNG"
                : name == "spriter_data" ? "flipbook does not play a Spriter skeleton; in Spriter, export PNG frames"
                : name == "font"         ? "this is a font; open it with Font::load"
                                         : message("this XML has <", root.name(),
                                                   "> at its top, where a sheet has <TextureAtlas>, <plist> or <tileset>"));
}

} // namespace flipbook::detail
