// Which of a folder's files are read. A download often holds the same art as frames, as an atlas and as sources.

#include "formats/image/cut.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/io/linked_file.hpp"
#include "formats/joining/joiner.hpp"
#include "formats/native/description.hpp"
#include "formats/native/description_paths.hpp"
#include "formats/readers.hpp"

namespace flipbook::detail {
namespace {

struct FoundAtlas {
    SheetData sheet;
    std::string name;
};

std::vector<NamedPath> with_role(FileRole role, const Path& folder, const std::vector<Path>& files) {
    std::vector<NamedPath> chosen;
    for (const Path& relative : files) {
        if (role_of(utf8(relative.filename())) == role) {
            const std::u8string name = relative.generic_u8string();
            chosen.push_back({folder / relative, {name.begin(), name.end()}});
        }
    }
    // Without their endings, the first file of a multipack comes before the others.
    const auto key = [&](const NamedPath& file) {
        return role == FileRole::data ? without_extension(file.name) : file.name;
    };
    std::sort(chosen.begin(), chosen.end(), [&](const NamedPath& a, const NamedPath& b) {
        return key(a) != key(b) ? naturally_before(key(a), key(b)) : a.name < b.name;
    });
    return chosen;
}

/// A data file that gives each frame an image of its own adds nothing to those images.
bool cuts_its_images(const SheetData& sheet) {
    std::set<Path> images;
    std::copy_if(sheet.files.begin(), sheet.files.end(), std::inserter(images, images.end()),
                 [](const Path& file) { return has_image_extension(utf8(file.filename())); });
    return sheet.frames.size() > images.size();
}

/// Adds the files that the atlases are made of to `used`. A data file that is broken leaves its images to be frames.
std::vector<FoundAtlas> atlases_in(Load& load, const std::vector<NamedPath>& data_files, std::set<Path>& used) {
    std::vector<FoundAtlas> atlases;
    std::set<std::string> stems;
    Load trial = load.fresh();
    const auto within = trial.within_art();
    for (const auto& [path, name] : data_files) {
        // One atlas often comes in several formats.
        if (used.contains(path.lexically_normal()) || stems.contains(without_extension(name))) {
            continue;
        }
        SheetData sheet;
        try {
            sheet = read_file_as_described(trial, trial.read(path));
        } catch (const NotASheet&) { // NOLINT(bugprone-empty-catch): most data files have other jobs.
        } catch (const Error& error) {
            if (error.code() == ErrorCode::over_limit) {
                throw;
            }
            load.warn(path, "it was passed over: ", error.what());
        }
        trial.finish(sheet);
        if (cuts_its_images(sheet)) {
            load.adopt(path, sheet);
            stems.insert(without_extension(name));
            for (const Path& file : sheet.files) {
                used.insert(file.lexically_normal());
            }
            atlases.push_back({std::move(sheet), name});
        }
    }
    return atlases;
}

/// Whether the images, by their names, are the frames or strips of an animation.
bool names_show_animation(const Load& load, const std::vector<NamedPath>& images) {
    std::vector<NamedFrame> names;
    for (const NamedPath& image : images) {
        if (strip_in_name(image.name, {1, 1})) {
            return true;
        }
        names.push_back({image.name});
    }
    Load quiet = load.fresh();
    const std::vector<Clip> clips = clips_from_names(quiet, {}, names, NamesOf::files);
    return std::any_of(clips.begin(), clips.end(), [](const Clip& clip) { return clip.frames.size() > 1; });
}

#ifdef FLIPBOOK_READERS
/// On Windows and macOS, an atlas may get its image under a spelling that the folder does not list.
void add_listed_spellings(const std::vector<NamedPath>& images, std::set<Path>& used) {
    std::set<Path> unlisted = used;
    for (const NamedPath& image : images) {
        unlisted.erase(image.path.lexically_normal());
    }
    std::set<std::string> spellings;
    std::transform(unlisted.begin(), unlisted.end(), std::inserter(spellings, spellings.end()), fold_case);
    for (const NamedPath& image : images) {
        if (!spellings.empty() && spellings.contains(fold_case(image.path.lexically_normal()))) {
            used.insert(image.path.lexically_normal());
        }
    }
}
#endif

/// Sources are left alone where the folder holds what was exported from them.
void drop_exported(Load& load, std::vector<NamedPath>& sources, const std::vector<NamedPath>& images,
                   bool has_atlases) {
    const bool has_exports = has_atlases || (!images.empty() && !sources.empty() &&
                                             (cuts(load.options()) || names_show_animation(load, images)));
    std::set<Path> animations;
    for (const NamedPath& image : images) {
        if (const std::string ending = extension_in(image.name); ending == ".gif" || ending == ".webp") {
            animations.insert(image.path.stem());
        }
    }
    const auto is_exported = [&](const NamedPath& source) {
        return has_exports || animations.contains(source.path.stem());
    };
    if (const auto first = std::find_if(sources.begin(), sources.end(), is_exported); first != sources.end()) {
        load.warn(first->path, "the folder holds exported art, so this and any files like it were passed over");
    }
    std::erase_if(sources, is_exported);
}

} // namespace

SheetData read_listed_folder(Load& load, const Path& folder, const std::vector<Path>& files) {
    std::vector<NamedPath> images = with_role(FileRole::image, folder, files);
    std::vector<NamedPath> sources = with_role(FileRole::source, folder, files);
    const std::vector<NamedPath> data_files = with_role(FileRole::data, folder, files);
    std::set<Path> used;
    // The caller's grid wins over a data file.
    std::vector<FoundAtlas> atlases =
        cuts(load.options()) && !images.empty() ? std::vector<FoundAtlas>{} : atlases_in(load, data_files, used);
#ifdef FLIPBOOK_READERS
    add_listed_spellings(images, used);
#endif
    // An image that the user has described is read both ways.
    std::erase_if(images, [&](const NamedPath& image) {
        return used.contains(image.path.lexically_normal()) && !load.fresh().try_read(description_of_image(image.path));
    });
    drop_exported(load, sources, images, !atlases.empty());
    if (images.empty() && atlases.empty() && sources.empty()) {
        if (data_files.size() == 1) {
            const auto within = load.within_art();
            return read_file_as_described(load, load.read(data_files[0].path));
        }
        fail(ErrorCode::unreadable_file, folder, ": the folder holds no image, atlas, or Aseprite or Piskel file");
    }
    Joiner joiner(load.options());
    add_files(load, joiner, images);
    for (FoundAtlas& atlas : atlases) {
        joiner.add(std::move(atlas.sheet), atlas.name, Joiner::Turn::late);
    }
    for (const NamedPath& source : sources) {
        joiner.add(read_file_as_described(load, load.read(source.path)), source.name, Joiner::Turn::late);
    }
    return joiner.finish(load, folder);
}

SheetData read_folder(Load& load, const Path& folder) {
    return read_folder_as_described(load, folder, art_files_under(load, folder));
}

} // namespace flipbook::detail
