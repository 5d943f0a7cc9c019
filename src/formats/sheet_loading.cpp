#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/io/folder_listing.hpp"
#include "formats/native/description.hpp"
#include "formats/readers.hpp"
#include "formats/sheet_wide.hpp"

namespace flipbook {

using namespace detail;

namespace {

/// Reads, lets the options override what was read, and validates.
template <class Read>
Sheet read_and_checked(const Path& source, const SheetOptions& options, Read read, const std::vector<Path>& paths) {
    if (options.fps && options.frame_time) {
        fail(ErrorCode::invalid_argument, source, ": give fps or frame_time, not both");
    }
    std::optional<FrameTime> rate;
    try {
        rate = rate_of(options);
    } catch (const Error& error) {
        fail(error.code(), source, ": ", error.what());
    }
    Load load(options);
    load.add_given(source);
    SheetData sheet = read(load);
    sheet.source = message(source);
    apply_sheet_wide(options, sheet);
    sheet.frame_time = rate.value_or(sheet.frame_time);
    if (!options.clips.empty()) {
        sheet.clips = options.clips;
    }
    load.finish(sheet);
    sheet.stamps = load.stamps();
    sheet.filter = options.filter;
    if (!paths.empty() && !options.read_file) {
        std::vector<Path> again(paths.size());
        std::transform(paths.begin(), paths.end(), again.begin(), anchored);
        SheetOptions same = options;
        same.root = anchored(options.root);
        sheet.load_again = std::make_shared<const std::function<Sheet()>>(
            [again = std::move(again), same = std::move(same)] { return Sheet::load_all(again, same); });
    }
    const Sheet checked =
        validated(std::move(sheet),
                  options.clips.empty() && !options.anchor ? ErrorCode::broken_file : ErrorCode::invalid_argument);
    std::for_each(checked.warnings().begin(), checked.warnings().end(), log_warning);
    return checked;
}

/// `paths` are those that it can be loaded from again.
template <class Read>
Sheet load_and_check(const Path& source, const std::vector<Path>& paths, const SheetOptions& options, Read read) {
    try {
        return read_and_checked(source, options, read, paths);
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, source, ": ran out of memory while loading it");
    }
}

} // namespace

Sheet Sheet::load(const std::filesystem::path& path, const SheetOptions& options) {
    return load_and_check(path, {path}, options, [&](Load& load) {
        if (options.description.empty()) {
            return is_folder(load, path) ? read_folder(load, path) : read_file_as_described(load, load.read(path));
        }
        const auto read_bare_folder = [&] { return read_listed_folder(load, path, art_files_under(load, path)); };
        return read_with_given_description(
            load, path, is_folder(load, path) ? GivenArt{.read_joined = read_bare_folder} : GivenArt{load.read(path)});
    });
}

Sheet Sheet::load_all(const std::vector<std::filesystem::path>& paths, const SheetOptions& options) {
    if (paths.empty()) {
        fail(ErrorCode::invalid_argument, "load_all needs at least one path");
    }
    if (paths.size() == 1) {
        return load(paths[0], options);
    }
    return load_and_check(paths[0], paths, options, [&](Load& load) {
        for (const Path& path : paths) {
            load.add_given(path);
        }
        const auto read = [&] { return read_several(load, paths); };
        return options.description.empty() ? read()
                                           : read_with_given_description(load, paths[0], {.read_joined = read});
    });
}

Sheet Sheet::from_memory(std::span<const std::byte> bytes, const SheetOptions& options) {
    const Path name = "(memory)";
    return load_and_check(name, {}, options, [&](Load& load) {
        load.keep_off_disk();
        load.count_file(name, std::ssize(bytes));
        File file{name, {bytes.begin(), bytes.end()}};
        return options.description.empty() ? read_file(load, std::move(file))
                                           : read_with_given_description(load, name, {std::move(file)});
    });
}

Sheet Sheet::from_image(Image image, const SheetOptions& options) {
    const Path name = "(image)";
    return load_and_check(name, {}, options, [&](Load& load) {
        if (is_empty(whole(image.size)) || area(image.size) != std::ssize(image.pixels)) {
            fail(ErrorCode::invalid_argument, name, ": an image of ", image.size, " cannot have ", image.pixels.size(),
                 " pixels");
        }
        load.keep_off_disk();
        load.count_image(name, image.size);
        const auto read = [&] {
            const SheetOptions& chosen = load.options();
            plan_cut(load, name, image.size, chosen);
            return cut(load, name, to_straight_alpha(std::move(image), chosen.color_key, chosen.premultiplied), chosen);
        };
        return options.description.empty() ? read() : read_with_given_description(load, name, {.read_joined = read});
    });
}

} // namespace flipbook
