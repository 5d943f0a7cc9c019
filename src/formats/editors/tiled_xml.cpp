// Puts a .tsx into the shape of Tiled's JSON, so that one reader serves both.

#include "formats/editors/tiled.hpp"
#include "formats/format_table.hpp"
#include "formats/io/xml.hpp"

namespace flipbook::detail {
namespace {

void add_attribute(TreeBuilder& tree, const char* key, pugi::xml_attribute value) {
    if (value) {
        tree.key(key);
        tree.add_text(value.value());
    }
}

/// Leaves the object open.
void open_element(TreeBuilder& tree, pugi::xml_node node) {
    tree.open(Json::Kind::object);
    for (const pugi::xml_attribute value : node.attributes()) {
        add_attribute(tree, value.name(), value);
    }
    add_attribute(tree, "image", node.child("image").attribute("source"));
    add_attribute(tree, "transparentcolor", node.child("image").attribute("trans"));
    if (node.child("ellipse")) {
        tree.key("ellipse");
        tree.add_text("true");
    }
}

void add_elements(TreeBuilder& tree, const char* key, pugi::xml_node parent, const char* element) {
    tree.key(key);
    tree.open(Json::Kind::array);
    for (const pugi::xml_node node : parent.children(element)) {
        open_element(tree, node);
        tree.close();
    }
    tree.close();
}

} // namespace

SheetData read_tiled_xml(Load& load, const Path& file, pugi::xml_node root) {
    TreeBuilder tree(load, file);
    open_element(tree, root);
    tree.key("tiles");
    tree.open(Json::Kind::array);
    for (const pugi::xml_node tile : root.children("tile")) {
        open_element(tree, tile);
        add_elements(tree, "animation", tile.child("animation"), "frame");
        add_elements(tree, "properties", tile.child("properties"), "property");
        tree.key("objectgroup");
        tree.open(Json::Kind::object);
        add_elements(tree, "objects", tile.child("objectgroup"), "object");
        tree.close();
        tree.close();
    }
    const Json json = tree.take();
    return read_tiled(load, file, Value(load, file, json));
}

} // namespace flipbook::detail
