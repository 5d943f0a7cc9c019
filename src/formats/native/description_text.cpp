#include "formats/native/description_text.hpp"

#include "formats/frame_names.hpp"
#include "formats/io/sniff.hpp"
#include "formats/io/value.hpp"
#include "formats/native/description.hpp"
#include "formats/native/description_json.hpp"
#include "formats/native/description_paths.hpp"
#include "formats/native/fields.hpp"
#include "formats/native/upgrade.hpp"
#include "formats/native/version.hpp"

namespace flipbook::detail {
namespace {

using Keys = std::initializer_list<const char*>;

/// The loader's reading of some JSON, which is the one that counts.
struct LoadedJson {
    LoadedJson(Path name, std::string_view bytes)
        : file{std::move(name), {std::as_bytes(std::span(bytes)).begin(), std::as_bytes(std::span(bytes)).end()}},
          json(parse_and_upgrade(load, file)) {}
    [[nodiscard]] Value root() { return {load, file.path, json}; }

    SheetOptions options;
    Load load{options};
    File file;
    Json json;
};

void lay_out(const OutputJson& value, int depth, std::string& out) {
    if (!value.is_structured() || value.empty()) {
        out += value.dump(-1, ' ', false, OutputJson::error_handler_t::replace);
        return;
    }
    const auto is_structured = [](const OutputJson& item) { return item.is_structured(); };
    const bool spreads = depth < 2 || (depth == 2 && std::any_of(value.begin(), value.end(), is_structured));
    const auto new_line = [&](int indent) {
        return spreads ? std::string(1, '\n').append(static_cast<std::size_t>(indent) * 2, ' ') : "";
    };
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        out += item == value.begin() ? "" : spreads ? "," : ", ";
        out += new_line(depth + 1);
        out += value.is_object() ? OutputJson(item.key()).dump() + ": " : "";
        lay_out(*item, depth + 1, out);
    }
    out += new_line(depth) + (value.is_object() ? '}' : ']');
}

/// Of two members with one key it keeps the first, as the loader does.
OutputJson writable(const Json& json) {
    OutputJson out = json.kind == Json::Kind::object ? OutputJson::object() : OutputJson::array();
    switch (json.kind) {
    case Json::Kind::null:
        return nullptr;
    case Json::Kind::boolean:
        return json.number != 0;
    case Json::Kind::number:
        return json.text.empty() ? json_number(json.number) : OutputJson::parse(json.text);
    case Json::Kind::string:
        return json.text;
    default:
        for (const Json& item : json.items) {
            out.is_object() ? void(out.emplace(item.key, writable(item))) : out.push_back(writable(item));
        }
        return out;
    }
}

/// The loader takes a key in any letter case; the writer has to find it.
void respell(OutputJson& holder, Keys known) {
    if (!holder.is_object()) {
        return;
    }
    OutputJson spelled = OutputJson::object();
    for (const auto& [key, value] : holder.items()) {
        const std::string lower = lower_ascii(key);
        const bool is_ours = std::find(known.begin(), known.end(), lower) != known.end();
        spelled[is_ours && !holder.contains(lower) ? lower : key] = std::move(value);
    }
    holder = std::move(spelled);
}

/// The loader also takes an object for a list.
template <class Visit> void for_each_entry(OutputJson& holder, const char* key, Visit visit) {
    if (is_set(holder, key) && holder[key].is_structured()) {
        OutputJson list = OutputJson::array();
        for (OutputJson& entry : holder[key]) {
            visit(entry);
            list.push_back(std::move(entry));
        }
        holder[key] = std::move(list);
    }
}

void respell_all(OutputJson& root) {
    respell(root, {"flipbook"});
    OutputJson& ours = root["flipbook"];
    respell(ours, {"version", "image", "grid", "rects", "color_key", "fps", "ms", "ticks", "frames", "clips", "source",
                   "layers", "keep_clips"});
    if (ours.contains("grid")) {
        respell(ours["grid"],
                {"cell_width", "cell_height", "columns", "rows", "margin", "spacing", "margin_y", "spacing_y"});
    }
    for_each_entry(ours, "frames", [&](OutputJson& frame) {
        respell(frame, {"index", "frame", "pivot", "boxes", "borders"});
        for_each_entry(frame, "boxes", [&](OutputJson& box) { respell(box, {"name", "rect", "borders", "removed"}); });
    });
    for_each_entry(ours, "clips", [&](OutputJson& clip) {
        respell(clip, {"name", "row", "frames", "fps", "ms", "ticks", "durations", "direction", "repeat", "pivot",
                       "markers", "from", "times", "removed"});
        for (const char* list : {"markers", "times"}) {
            for_each_entry(clip, list, [&](OutputJson& entry) { respell(entry, {"name", "frame", "on", "ms"}); });
        }
    });
}

DescriptionPlace blank_at(Path path, const char* key, const OutputJson& art) {
    return {std::move(path), laid_out({{"flipbook", {{"version", description_version}, {key, art}}}})};
}

std::string name_from(const Path& folder, const Path& file) {
    std::error_code ignored;
    const Path relative = std::filesystem::absolute(file, ignored)
                              .lexically_normal()
                              .lexically_proximate(std::filesystem::absolute(folder / ".", ignored).lexically_normal());
    const std::u8string name = relative.generic_u8string();
    return json_safe({name.begin(), name.end()});
}

} // namespace

std::string laid_out(const OutputJson& root) {
    std::string text;
    lay_out(root, 0, text);
    return text + "\n";
}

DescriptionPlace place_of_description(const std::vector<Path>& art) {
    const Path& first = art.at(0);
    std::error_code ignored;
    if (art.size() > 1) {
        const Path path = description_of_several(first);
        OutputJson names = OutputJson::array();
        for (const Path& file : art) {
            names.push_back(name_from(path.parent_path(), file));
        }
        return blank_at(path, "source", names);
    }
    if (std::filesystem::is_directory(first, ignored)) {
        return blank_at(description_of_folder(first), "source", ".");
    }
    const SheetOptions options;
    Load load(options);
    load.add_given(first);
    const File file = load.read(first);
    const Format format = sniff(file);
    const std::string name = json_safe(utf8(first.filename()));
    if (is_still(format) ||
        (format == Format::animated_png && std::filesystem::exists(description_of_image(first), ignored))) {
        return blank_at(description_of_image(first), "image", name);
    }
    if (holds_description(load, file)) {
        return {first, ""};
    }
    return blank_at(description_of_source(first), "source", name);
}

std::string editable_description(const Path& file, std::string_view bytes, const std::string& blank) {
    LoadedJson loaded(file, bytes);
    if (!is_description(loaded.root())) {
        broken(file, "it is not a description");
    }
    OutputJson root = writable(loaded.json);
    respell_all(root);
    if (!blank.empty()) {
        const OutputJson source = root["flipbook"].value("source", OutputJson());
        const OutputJson wanted = OutputJson::parse(blank)["flipbook"].value("source", OutputJson());
        // The name of one file may be stale, as after a rename.
        if (source.is_null() != wanted.is_null() || (wanted.is_array() && source != wanted)) {
            broken(file, "it describes other art, and is in the way; move it, or open that file itself");
        }
    }
    return laid_out(root);
}

bool has_comments(std::string_view bytes) {
    LoadedJson loaded({}, bytes);
    return !OutputJson::accept(text_of(loaded.load, loaded.file));
}

DescribedCut cut_in_description(const Path& file, const std::string& text) {
    OutputJson root = OutputJson::parse(text);
    erase_keys(root["flipbook"], {"frames", "clips", "keep_clips"});
    DescribedCut cut{.art = root.dump()};
    erase_keys(root["flipbook"], {"grid", "rects"});
    cut.whole_image = root.dump();
    LoadedJson loaded(file, cut.art);
    const Value ours = loaded.root()["flipbook"];
    cut.of_plain_image = !ours["source"];
    for (const Value& rect : ours["rects"].items()) {
        cut.rects.push_back(rect.rect());
    }
    cut.color_key = ours["color_key"] ? std::optional(color_in(ours["color_key"])) : std::nullopt;
    return cut;
}

EditedSheet edits_in_description(const Path& file, const std::string& text, const Sheet& art) {
    LoadedJson loaded(file, text);
    return apply_edits(loaded.load, file, loaded.root()["flipbook"], art.frames(), art.clips(), art.grid());
}

} // namespace flipbook::detail
