#include "base/level_refusal.hpp"
#include "formats/io/text.hpp"
#include "formats/io/value.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

/// Aseprite writes the line breaks and tabs of user data into its strings as they are, which JSON forbids.
std::string with_strings_mended(std::string text) {
    if (text.find("sprite.org") == std::string::npos && text.find("\"frameTags\"") == std::string::npos) {
        return text;
    }
    // flipbook reads no user data, so a space will do for each.
    constexpr std::string_view key = "\"data\"";
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at)) {
        at = text.find_first_not_of(": ", at + key.size());
        if (at == std::string::npos || text[at] != '"') {
            continue;
        }
        for (++at; at < text.size() && text[at] != '"'; at += text[at] == '\\' ? 2 : 1) {
            text[at] = static_cast<unsigned char>(text[at]) < ' ' ? ' ' : text[at];
        }
    }
    return text;
}

std::string refusal_of_other_json(const Value& root) {
    if (root.kind() == Json::Kind::object) {
        if (root["bones"] || root["skeleton"]) {
            return "this is a Spine skeleton, which flipbook does not play; in Spine, export PNG frames";
        }
        if (root["armature"]) {
            return "this is a DragonBones skeleton, which flipbook does not play; export an image sequence";
        }
        if (root["AN"] || root["ANIMATION"].kind() == Json::Kind::object ||
            root["ATLAS"].kind() == Json::Kind::object) {
            return "this is a part of an Adobe Animate texture atlas, which flipbook does not play; use Generate "
                   "Sprite Sheet";
        }
        if (root["tilesets"] || root["defs"] || root["layerInstances"]) {
            return level_refusal;
        }
        if (root["fr"] && root["layers"]) {
            return "this is a Lottie animation, which flipbook does not play; export it as PNG frames or a WebP";
        }
    }
    return R"(this JSON is not a sheet: it has no "frames", "textures" or "flipbook")";
}

} // namespace

SheetData read_json(Load& load, const File& file) {
    Json json = parse_json(load, file.path, with_strings_mended(text_of(load, file)));
    const Value root(load, file.path, json);
    for (const JsonDialect& dialect : json_dialects) {
        if (root.kind() == Json::Kind::object && dialect.recognises(root)) {
            return dialect.read(load, file.path, json);
        }
    }
    not_a_sheet(file.path, refusal_of_other_json(root));
}

} // namespace flipbook::detail
