#include "formats/frame_names.hpp"
#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/io/sniff.hpp"
#include "formats/readers.hpp"

#include <set>

namespace flipbook::detail {
namespace {

namespace fs = std::filesystem;

struct Input {
    Path path;
    /// Gives the frame's or the clip's name.
    std::string name;
};

std::vector<Input> images_in(Load& load, const Path& folder) {
    std::vector<Input> inputs;
    for (const Path& relative : images_under(load, folder)) {
        const std::u8string name = relative.generic_u8string();
        inputs.push_back({folder / relative, {name.begin(), name.end()}});
    }
    if (inputs.empty()) {
        fail(ErrorCode::unreadable_file, folder, ": the folder holds no PNG, JPEG, BMP, TGA or GIF image");
    }
    std::sort(inputs.begin(), inputs.end(),
              [](const Input& a, const Input& b) { return naturally_before(a.name, b.name); });
    return inputs;
}

/// Joins sheets. Lone frames get their clips from their names at the end.
class Joiner {
public:
    void add(SheetData part, const std::string& name) {
        const int base = static_cast<int>(sheet_.frames.size());
        const std::string stem = name.substr(0, name.rfind('.'));
        if (part.frames.size() == 1 && part.clips.size() == 1 && part.clips[0].name == default_clip) {
            part.frames[0].name = name;
            lone_frames_.push_back({name, base});
            part.clips.clear();
        }
        for (Clip& clip : part.clips) {
            if (clip.durations.empty() && part.described) {
                clip.durations = {part.frame_time};
            }
            for (int& frame : clip.frames) {
                frame += base;
            }
            clip.name = clip.name == default_clip ? stem : clip.name;
            if (!clip_names_.insert(clip.name).second) {
                clip.name = stem + "/" + clip.name;
            }
            sheet_.clips.push_back(std::move(clip));
        }
        std::move(part.frames.begin(), part.frames.end(), std::back_inserter(sheet_.frames));
        std::move(part.pictures.begin(), part.pictures.end(), std::back_inserter(sheet_.pictures));
    }

    SheetData finish(Load& load, const Path& source) {
        for (Clip& clip : clips_from_names(load, source, lone_frames_)) {
            sheet_.clips.push_back(std::move(clip));
        }
        return std::move(sheet_);
    }

private:
    SheetData sheet_;
    std::vector<NamedFrame> lone_frames_;
    std::set<std::string> clip_names_;
};

/// A strip is one clip, however many rows it is folded into.
SheetData as_strip(SheetData sheet, const std::string& name) {
    int length = static_cast<int>(sheet.frames.size());
    while (length > 1 && is_empty(sheet.frames[length - 1].trim)) {
        --length;
    }
    const std::string stem = name.substr(0, name.rfind('.'));
    sheet.clips = {clip_of_range(stem, 0, length)};
    for (Frame& frame : sheet.frames) {
        frame.name = stem + "/" + frame.name;
    }
    return sheet;
}

SheetData join(Load& load, const Path& source, const std::vector<Input>& inputs) {
    SheetOptions options = load.options();
    // Every header is counted before any pixel is decoded, so that too much is refused at once.
    std::vector<std::optional<Still>> stills(inputs.size());
    std::vector<std::optional<File>> others(inputs.size());
    std::vector<std::optional<File>> descriptions(inputs.size());
    std::set<Path> description_paths;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        std::error_code ignored;
        if (load.uses_disk() && fs::is_directory(inputs[i].path, ignored)) {
            continue;
        }
        File file = load.read(inputs[i].path);
        descriptions[i] = description_of(load, file);
        if (descriptions[i]) {
            description_paths.insert(descriptions[i]->path.lexically_normal());
        } else if (is_still(sniff(file))) {
            plan_cut(load, inputs[i].path, stills[i].emplace(load, std::move(file)).size(), options);
        } else {
            others[i] = std::move(file);
        }
    }
    Joiner joiner;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Input& input = inputs[i];
        // A list such as "art/*" names both an image and its description.
        if (description_paths.contains(input.path.lexically_normal())) {
            continue;
        }
        if (descriptions[i]) {
            joiner.add(read_described(load, input.path, std::move(*descriptions[i])), input.name);
        } else if (const std::optional<Still> still = std::move(stills[i])) {
            SheetData part =
                cut(load, input.path, prepared(still->decode(), options.color_key, options.premultiplied), options);
            joiner.add(cuts(options) ? as_strip(std::move(part), input.name) : std::move(part), input.name);
        } else {
            joiner.add(others[i] ? read_file(load, std::move(*others[i])) : read_folder(load, input.path), input.name);
        }
    }
    return joiner.finish(load, source);
}

} // namespace

SheetData read_folder(Load& load, const Path& folder) {
    return join(load, folder, images_in(load, folder));
}

SheetData read_several(Load& load, const std::vector<Path>& paths) {
    std::vector<Input> inputs;
    const bool one_folder = std::all_of(paths.begin(), paths.end(),
                                        [&](const Path& path) { return path.parent_path() == paths[0].parent_path(); });
    for (const Path& path : paths) {
        const Path named = path.has_filename() ? path : path.parent_path();
        const std::string name = utf8(last_name(path));
        // Numbered frames from different folders are told apart by those.
        const bool needs_folder = !one_folder && has_image_extension(name) && !cuts(load.options());
        inputs.push_back({path, needs_folder ? utf8(named.parent_path().filename()) + "/" + name : name});
    }
    return join(load, paths[0], inputs);
}

} // namespace flipbook::detail
