#include "formats/native/description_writer.hpp"

#include "base/direction.hpp"
#include "base/message.hpp"
#include "formats/io/json_output.hpp"
#include "formats/io/png_chunks.hpp"
#include "formats/native/version.hpp"

#include <fmt/format.h>

#include <fstream>

namespace flipbook::detail {
namespace {

std::optional<std::vector<std::byte>> bytes_of(const Path& path) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path, missing);
    if (missing) {
        return std::nullopt;
    }
    if (size > static_cast<std::uintmax_t>(Limits{}.file_bytes)) {
        fail(ErrorCode::over_limit, path, ": it has ", size, " bytes, and the limit is ", Limits{}.file_bytes);
    }
    std::vector<std::byte> bytes(size);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        fail(ErrorCode::unreadable_file, path, ": cannot read it");
    }
    return bytes;
}

/// Discarded if it is no JSON, or nests deeper than the loader allows.
OutputJson parsed(const std::vector<std::byte>& bytes) {
    bool too_deep = false;
    const auto watch_depth = [&](int depth, OutputJson::parse_event_t /*event*/, OutputJson& /*value*/) {
        too_deep |= depth > Limits{}.nesting;
        return !too_deep;
    };
    const std::string text = decode_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()}).text;
    OutputJson root = OutputJson::parse(text, watch_depth, false, true);
    return too_deep ? OutputJson(OutputJson::value_t::discarded) : root;
}

bool is_description(const OutputJson& root) {
    return root.is_object() && root.contains("flipbook") && root["flipbook"].is_object() && !root.contains("frames") &&
           !root.contains("textures");
}

void set_grid(OutputJson& ours, const Grid& grid) {
    ours.erase("rects");
    OutputJson& fields = ours["grid"];
    fields = fields.is_object() ? fields : OutputJson::object();
    const auto set = [&](const char* key, int value) {
        if (value != 0) {
            fields[key] = value;
        } else {
            fields.erase(key);
        }
    };
    set("cell_width", grid.cell_width);
    set("cell_height", grid.cell_height);
    set("columns", grid.columns);
    set("rows", grid.rows);
    set("margin", grid.margin);
    set("spacing", grid.spacing);
    for (const auto& [key, value] : {std::pair{"margin_y", grid.margin_y}, {"spacing_y", grid.spacing_y}}) {
        if (value) {
            fields[key] = *value;
        } else {
            fields.erase(key);
        }
    }
}

void set_rate(OutputJson& holder, Rate rate) {
    constexpr std::array<const char*, 4> keys{"fps", "ms", "ticks", "durations"};
    for (const char* key : keys) {
        holder.erase(key);
    }
    holder[keys[rate.unit]] = json_number(rate.value);
}

void edit_clip(OutputJson& clip, const ClipEdits& edits) {
    if (edits.name) {
        clip["name"] = *edits.name;
    }
    if (edits.rate) {
        set_rate(clip, *edits.rate);
    }
    if (edits.direction) {
        clip["direction"] = direction_names[static_cast<std::size_t>(*edits.direction)];
    }
    if (edits.repeat) {
        clip["repeat"] = *edits.repeat;
    }
    if (edits.pivot) {
        clip["pivot"] = json_point(*edits.pivot);
    }
}

/// Gives each clip of the bare cut an entry to edit, and keeps a list of rows in step with the grid.
void list_clips(OutputJson& clips, const Sheet& bare) {
    clips = clips.is_array() ? clips : OutputJson::array();
    const auto row_of = [](const OutputJson& clip) {
        return clip.is_object() ? clip.value("row", OutputJson()) : OutputJson();
    };
    const bool is_new = clips.empty();
    const bool lists_all_rows = !is_new && row_of(clips.back()) == every_row;
    for (std::size_t i = 0; i < clips.size() - (lists_all_rows ? 1 : 0); ++i) {
        if (row_of(clips[i]) != i) {
            return;
        }
    }
    const std::size_t rows = bare.grid().rows > 0 ? static_cast<std::size_t>(bare.grid().rows) : bare.clips().size();
    const OutputJson all_rows =
        lists_all_rows ? clips.back() : OutputJson{{"name", bare.clips().back().name}, {"row", every_row}};
    const std::size_t kept = std::min(clips.size() - (lists_all_rows ? 1 : 0), rows);
    clips.erase(clips.begin() + static_cast<std::ptrdiff_t>(kept), clips.end());
    for (std::size_t i = clips.size(); i < rows; ++i) {
        const Clip& clip = bare.clips()[i];
        clips.push_back(bare.grid().rows > 0 ? OutputJson{{"name", clip.name}, {"row", i}}
                                             : OutputJson{{"name", clip.name}, {"frames", clip.frames}});
    }
    // A list that leaves out the clip of all the rows stays without it.
    if (lists_all_rows || (is_new && bare.clips().size() > rows)) {
        clips.push_back(all_rows);
    }
}

} // namespace

std::optional<Description> Description::of(const Path& opened) {
    const auto bytes = bytes_of(opened);
    if (!bytes) {
        return std::nullopt;
    }
    if (is_description(parsed(*bytes))) {
        return Description(opened, opened);
    }
    // The loader looks for a description only beside a plain image, and does so before it counts any frame.
    const Path beside = Path(opened).replace_extension(".flipbook.json");
    std::error_code ignored;
    if (is_animated_png({reinterpret_cast<const char*>(bytes->data()), bytes->size()}) &&
        !std::filesystem::exists(beside, ignored)) {
        return std::nullopt;
    }
    bool asked = false;
    const auto probe = [&](const Path& path) {
        asked |= path == beside && path != opened;
        return path == opened ? bytes : std::nullopt;
    };
    try {
        Sheet::load(opened, {.limits = {.frames = 0}, .read_file = probe});
    } catch (const Error&) { // The real load reports it.
    }
    return asked ? std::optional(Description(opened, beside)) : std::nullopt;
}

std::string Description::text(const Edits& edits) const {
    const auto bytes = bytes_of(path_);
    OutputJson root =
        bytes ? parsed(*bytes)
              : OutputJson{{"flipbook", {{"version", format_version}, {"image", json_safe(utf8(opened_.filename()))}}}};
    if (!is_description(root)) {
        Sheet::load(path_); // Its error is the more exact.
        fail(ErrorCode::broken_file, path_, ": it is not a description");
    }
    OutputJson& ours = root["flipbook"];
    if (edits.grid) {
        set_grid(ours, *edits.grid);
    }
    if (const auto key = edits.color_key) {
        ours["color_key"] = fmt::format("{:02x}{:02x}{:02x}", key->r, key->g, key->b);
    }
    if (edits.premultiplied) {
        ours["premultiplied"] = true;
    }
    if (edits.fps) {
        set_rate(ours, {Rate::fps, *edits.fps});
    }
    if ((!edits.clips.empty() && ours["clips"].empty()) || (edits.grid && ours.contains("clips"))) {
        OutputJson bare = root;
        bare["flipbook"].erase("clips");
        bare["flipbook"].erase("frames");
        list_clips(ours["clips"], load(bare.dump()));
    }
    for (const auto& [index, changes] : edits.clips) {
        if (OutputJson& clips = ours["clips"];
            clips.is_array() && index < std::ssize(clips) && clips[index].is_object()) {
            edit_clip(clips[index], changes);
        }
    }
    return root.dump(2, ' ', false, OutputJson::error_handler_t::replace) + "\n";
}

Sheet Description::load(const std::string& text) const {
    const auto own = std::as_bytes(std::span(text));
    const auto read = [&](const Path& path) {
        return path == path_ ? std::optional(std::vector(own.begin(), own.end())) : bytes_of(path);
    };
    return Sheet::load(opened_, {.read_file = read});
}

} // namespace flipbook::detail
