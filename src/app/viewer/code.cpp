#include "app/viewer/panels.hpp"

namespace flipbook::app {
namespace {

std::string literal(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        out += byte < 0x20                       ? fmt::format("\\{:03o}", byte)
               : letter == '"' || letter == '\\' ? std::string{'\\', letter}
                                                 : std::string{letter};
    }
    return out + '"';
}

/// The command line's options, for sheets that have no description to hold them.
std::string options_text(const SheetOptions& options) {
    std::string fields;
    const auto add = [&](const std::string& field) { fields += (fields.empty() ? "" : ", ") + field; };
    if (const Grid grid = options.grid; grid != Grid{}) {
        const std::string down =
            grid.margin_y || grid.spacing_y
                ? fmt::format(", {}, {}", grid.margin_y.value_or(grid.margin), grid.spacing_y.value_or(grid.spacing))
                : "";
        add(fmt::format(".grid = {{{}, {}, {}, {}, {}, {}{}}}", grid.cell_width, grid.cell_height, grid.columns,
                        grid.rows, grid.margin, grid.spacing, down));
    }
    if (options.guess_grid) {
        add(".guess_grid = true");
    }
    if (const auto key = options.color_key) {
        add(fmt::format(".color_key = Color{{{}, {}, {}}}", key->r, key->g, key->b));
    }
    if (options.premultiplied) {
        add(".premultiplied = true");
    }
    if (options.fps) {
        add(fmt::format(".fps = {}", *options.fps));
    }
    std::string layers;
    for (const std::string& layer : options.layers) {
        layers += (layers.empty() ? "" : ", ") + literal(layer);
    }
    if (!layers.empty()) {
        add(".layers = {" + layers + "}");
    }
    return fields.empty() ? "" : ",\n  {" + fields + "}";
}

} // namespace

std::string code_for(const Document& document, std::string_view clip) {
    const SheetArguments& source = document.source();
    std::string names;
    for (const Path& path : source.paths) {
        names += (names.empty() ? "" : ",\n  ") + literal(utf8(last_name(path)));
    }
    const bool several = source.paths.size() > 1;
    return fmt::format("using namespace flipbook;\nauto sheet = Sheet::{}(\n  {}{});\n"
                       "Sprite sprite{{\n  renderer.upload(sheet),\n  sheet.play({}, now)}};\n"
                       "renderer.draw(\n  {{&sprite, 1}}, view, now);",
                       several ? "load_all" : "load", several ? "{" + names + "}" : names,
                       document.description() ? "" : options_text(source.options), literal(clip));
}

} // namespace flipbook::app
