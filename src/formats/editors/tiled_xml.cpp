// Puts Tiled's XML into the shape of its JSON, so that one reader serves both.

#include "formats/editors/tiled.hpp"
#include "formats/format_table.hpp"
#include "formats/io/xml.hpp"

#include <charconv>

namespace flipbook::detail {
namespace {

class TiledTree {
public:
    TiledTree(Load& load, const Path& file) : tree_(load, file) {}

    Json of(pugi::xml_node root) {
        add_element(root);
        return tree_.take();
    }

private:
    void add_text(const char* key, std::string text) {
        tree_.key(key);
        tree_.add_text(std::move(text));
    }

    void add_element(pugi::xml_node node) {
        const std::string_view name = node.name();
        tree_.open(Json::Kind::object);
        if (is_layer(node) || name == "map" || name == "template") {
            add_text("type", name == "layer" ? "tilelayer" : node.name());
        }
        for (const pugi::xml_attribute value : node.attributes()) {
            add_text(value.name(), value.value());
        }
        if ((name == "property" || name == "item" || name == "text") && node.text()) {
            add_text(name == "text" ? "text" : "value", node.text().get());
        }
        if (name == "chunk") {
            add_cells(node);
        } else {
            add_children(node);
        }
        tree_.close();
    }

    void add_children(pugi::xml_node node) {
        const bool has_layers = std::string_view(node.name()) != "tile";
        add_list("tilesets", node, "tileset");
        add_list("tiles", node, "tile");
        add_list("objects", node, "object");
        add_list("items", node, "item");
        add_list("properties", node.child("properties"), "property");
        add_list("animation", node.child("animation"), "frame");
        if (has_layers && node.find_child(is_layer)) {
            tree_.key("layers");
            tree_.open(Json::Kind::array);
            for (const pugi::xml_node child : node.children()) {
                if (is_layer(child)) {
                    add_element(child);
                }
            }
            tree_.close();
        }
        for (const char* single : {"tileoffset", "text", has_layers ? "" : "objectgroup"}) {
            if (const pugi::xml_node child = node.child(single); child.type() == pugi::node_element) {
                tree_.key(single);
                add_element(child);
            }
        }
        for (const char* mark : {"ellipse", "capsule", "point", "polygon", "polyline"}) {
            if (const pugi::xml_node child = node.child(mark)) {
                add_text(mark, child.attribute("points").as_string("true"));
            }
        }
        if (const pugi::xml_node image = node.child("image")) {
            add_image(image);
        }
        if (const pugi::xml_node data = node.child("data")) {
            add_text("encoding", data.attribute("encoding").value());
            add_text("compression", data.attribute("compression").value());
            data.child("chunk") ? add_list("chunks", data, "chunk") : add_cells(data);
        }
    }

    void add_list(const char* key, pugi::xml_node parent, const char* element) {
        if (parent.child(element)) {
            tree_.key(key);
            tree_.open(Json::Kind::array);
            for (const pugi::xml_node child : parent.children(element)) {
                add_element(child);
            }
            tree_.close();
        }
    }

    void add_image(pugi::xml_node image) {
        const pugi::xml_node embedded = image.child("data");
        add_text("image",
                 embedded ? std::string("data:;base64,") + embedded.text().get() : image.attribute("source").value());
        if (const pugi::xml_attribute key = image.attribute("trans")) {
            add_text("transparentcolor", key.value());
        }
    }

    void add_cells(pugi::xml_node holder) {
        if (!holder.child("tile")) {
            add_text("data", holder.text().get());
            return;
        }
        std::string packed;
        for (const pugi::xml_node tile : holder.children("tile")) {
            const std::string_view digits = tile.attribute("gid").as_string("0");
            // No tileset reaches this, so a number that cannot be read is refused.
            std::uint32_t gid = UINT32_MAX;
            std::from_chars(digits.data(), digits.data() + digits.size(), gid);
            pack_into(packed, gid);
        }
        tree_.key("data");
        tree_.add({Json::Kind::array, 0, std::move(packed)});
    }

    static bool is_layer(pugi::xml_node node) {
        const std::string_view name = node.name();
        return name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group";
    }

    TreeBuilder tree_;
};

} // namespace

Json parse_tiled_xml(Load& load, const File& file) {
    return TiledTree(load, file.path).of(parse_xml(load, file).document_element());
}

SheetData read_tiled_xml(Load& load, const Path& file, pugi::xml_node root) {
    const Json json = TiledTree(load, file).of(root);
    return read_tiled(load, file, Value(load, file, json));
}

} // namespace flipbook::detail
