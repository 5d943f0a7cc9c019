#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/image/whole_grid.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/joining/joiner.hpp"
#include "formats/native/description.hpp"
#include "formats/native/description_paths.hpp"
#include "formats/readers.hpp"

#include <map>

namespace flipbook::detail {
namespace {

/// An input that is read but not yet decoded. A folder has none of these.
struct Opened {
    std::optional<Still> still;
    std::optional<NamedStrip> strip;
    std::optional<File> description;
    std::optional<File> other;
};

/// A strip is one clip, however many rows it is folded into.
SheetData as_strip(SheetData sheet, const std::string& clip_name) {
    sheet.clips = {whole_grid_clip(sheet.frames)};
    sheet.clips[0].name = clip_name;
    for (Frame& frame : sheet.frames) {
        frame.name = clip_name + "/" + frame.name;
    }
    return sheet;
}

/// A described image keeps its clips. The one that plays all its cells, and has no name of the user's, is the strip.
SheetData as_described_strip(SheetData sheet, const std::string& clip_name) {
    std::vector<Clip> clips = std::move(sheet.clips);
    sheet = as_strip(std::move(sheet), clip_name);
    const auto own = std::find_if(clips.begin(), clips.end(), [&](const Clip& clip) {
        return clip.name == clip_name ||
               ((clip.name == default_clip || clip.name == "0") && clip.frames == sheet.clips[0].frames);
    });
    if (own != clips.end()) {
        sheet.clips = {std::move(*own)};
        sheet.clips[0].name = clip_name;
        clips.erase(own);
    }
    if (sheet.described) {
        std::move(clips.begin(), clips.end(), std::back_inserter(sheet.clips));
    }
    return sheet;
}

/// Keeps what the files' names say only where it makes them strips.
void settle_strips(Load& load, std::vector<Opened>& opened) {
    std::map<std::string, int> uses;
    for (const Opened& input : opened) {
        uses[input.strip ? input.strip->clip : ""] += 1;
    }
    bool has_strips = false;
    for (Opened& input : opened) {
        // "film_strip1.png" and "film_strip2.png" are numbered frames.
        if (input.strip && input.strip->grid.cell_width == 0 && uses[input.strip->clip] > 1) {
            input.strip.reset();
        } else if (input.still && input.strip && !input.strip->is_clear) {
            load.warn(input.still->path(), "its name seems to give a grid, but not one that is clear for an image of ",
                      input.still->size(), ", so it is one frame; give a grid to cut it");
            input.strip.reset();
        }
        has_strips |= input.strip && !input.strip->has_one_frame();
    }
    for (Opened& input : opened) {
        // The size in "icon_32x32.png" is only a part of its name.
        if (input.strip && input.strip->has_one_frame() && (!has_strips || uses[input.strip->clip] > 1)) {
            input.strip.reset();
        }
    }
}

SheetOptions options_for(const Opened& input, const SheetOptions& given) {
    return input.strip ? SheetOptions{.grid = input.strip->grid}
                       : SheetOptions{given.grid, given.guess_grid, given.rects};
}

/// Every header is counted before any pixel is decoded, so that too much is refused at once.
std::vector<Opened> open_all(Load& load, const std::vector<NamedPath>& inputs) {
    const SheetOptions& options = load.options();
    std::vector<Opened> opened;
    for (const auto& [path, name] : inputs) {
        Opened& input = opened.emplace_back();
        if (is_folder(load, path)) {
            continue;
        }
        File file = load.read(path);
        input.description = description_of(load, file);
        if (!input.description && reads_as_still(sniff(file), options)) {
            const Size size = input.still.emplace(load, std::move(file)).size();
            input.strip = cuts(options) ? std::nullopt : strip_in_name(name, size);
        } else {
            input.other = std::move(file);
        }
    }
    settle_strips(load, opened);
    for (const Opened& input : opened) {
        if (input.still) {
            plan_cut(load, input.still->path(), input.still->size(), options_for(input, options));
        }
    }
    return opened;
}

void add_file(Load& load, Joiner& joiner, const NamedPath& file, Opened input) {
    using enum Joiner::Turn;
    const SheetOptions& options = load.options();
    if (input.still) {
        SheetData part =
            cut(load, file.path, to_straight_alpha(input.still->decode(), options.color_key, options.premultiplied),
                options_for(input, options));
        if (input.strip || cuts(options)) {
            part = as_strip(std::move(part), input.strip ? input.strip->clip : without_extension(file.name));
        }
        joiner.add(std::move(part), file.name, input.strip ? late : early);
    } else if (input.other) {
        // An animated PNG among numbered frames is mostly their preview.
        const bool is_an_image = input.description && input.description->path == description_of_image(file.path);
        const Joiner::Turn turn = sniff(*input.other) == Format::animated_png && !is_an_image ? late : early;
        SheetData part = input.description ? read_described(load, *input.description, {std::move(input.other)})
                                           : read_file(load, std::move(*input.other));
        joiner.add(is_an_image && cuts(options) ? as_described_strip(std::move(part), without_extension(file.name))
                                                : std::move(part),
                   file.name, turn);
    } else {
        joiner.add(read_folder(load, file.path), file.name, early);
    }
}

} // namespace

void add_files(Load& load, Joiner& joiner, const std::vector<NamedPath>& inputs) {
    std::vector<Opened> opened = open_all(load, inputs);
    std::set<Path> descriptions;
    for (const Opened& input : opened) {
        if (input.description) {
            descriptions.insert(input.description->path.lexically_normal());
        }
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        // A list such as "art/*" names both an image and its description.
        if (!descriptions.contains(inputs[i].path.lexically_normal())) {
            add_file(load, joiner, inputs[i], std::move(opened[i]));
        }
    }
}

SheetData read_several(Load& load, const std::vector<Path>& paths) {
    std::vector<NamedPath> inputs;
    const bool one_folder = std::all_of(paths.begin(), paths.end(),
                                        [&](const Path& path) { return path.parent_path() == paths[0].parent_path(); });
    // A list such as "art/*" may hold descriptions of that same list.
    std::set<Path> own_descriptions;
    for (const Path& path : paths) {
        own_descriptions.insert({description_of_folder(path.parent_path()), description_of_several(path)});
    }
    for (const Path& path : paths) {
        if (one_folder && own_descriptions.contains(path)) {
            continue;
        }
        const Path named = path.has_filename() ? path : path.parent_path();
        const std::string name = utf8(last_name(path));
        // Numbered frames from different folders are told apart by those.
        const bool needs_folder = !one_folder && has_image_extension(name) && !cuts(load.options());
        inputs.push_back({path, needs_folder ? utf8(named.parent_path().filename()) + "/" + name : name});
    }
    Joiner joiner(load.options());
    add_files(load, joiner, inputs);
    return joiner.finish(load, paths[0]);
}

} // namespace flipbook::detail
