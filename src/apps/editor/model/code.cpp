#include "apps/editor/model/clip_actions.hpp"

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

} // namespace

std::string code_for(const Document& document, std::string_view clip) {
    const std::vector<Path>& paths = document.source().paths;
    std::error_code ignored;
    const Path file = paths.size() > 1 ? document.description_path()
                                       : std::filesystem::absolute(paths[0], ignored).lexically_normal();
    return fmt::format("using namespace flipbook;\nArt art = renderer.load(\n  {});\n"
                       "Sprite sprite = art.sprite(\n  {}, now);\n"
                       "renderer.draw(sprite, view, now);",
                       literal(utf8(last_name(file))), literal(clip));
}

} // namespace flipbook::app
