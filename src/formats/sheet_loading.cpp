#include "formats/image/cut.hpp"
#include "formats/image/still.hpp"
#include "formats/readers.hpp"

namespace flipbook {

using namespace detail;

namespace {

/// Reads, lets the options override what was read, and validates.
template <class Read> Sheet read_and_checked(const Path& source, const SheetOptions& options, Read read) {
    std::optional<FrameTime> rate = options.frame_time;
    if (options.fps && options.frame_time) {
        fail(ErrorCode::invalid_argument, source, ": give fps or frame_time, not both");
    }
    if (options.fps) {
        try {
            rate = FrameTime::fps(*options.fps);
        } catch (const Error& error) {
            fail(error.code(), source, ": ", error.what());
        }
    }
    Load load(options);
    SheetData sheet = read(load);
    sheet.source = message(source);
    if (rate) {
        sheet.frame_time = *rate;
    }
    for (Clip& clip : sheet.clips) {
        clip.durations.resize(rate ? 0 : clip.durations.size());
        clip.pivot = options.anchor ? std::nullopt : clip.pivot;
    }
    if (options.anchor) {
        for (Frame& frame : sheet.frames) {
            frame.pivot = pivot_at(*options.anchor, frame.size);
        }
    }
    if (!options.clips.empty()) {
        sheet.clips = options.clips;
    }
    load.finish(sheet);
    return validated(std::move(sheet),
                     options.clips.empty() && !options.anchor ? ErrorCode::broken_file : ErrorCode::invalid_argument);
}

template <class Read> Sheet finished(const Path& source, const SheetOptions& options, Read read) {
    try {
        return read_and_checked(source, options, read);
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::over_limit, source, ": ran out of memory while loading it");
    }
}

} // namespace

Sheet Sheet::load(const std::filesystem::path& path, const SheetOptions& options) {
    return finished(path, options, [&](Load& load) {
        std::error_code ignored;
        if (load.uses_disk() && std::filesystem::is_directory(path, ignored)) {
            return read_folder(load, path);
        }
        File file = load.read(path);
        std::optional<File> description = description_of(load, file);
        return description ? read_described(load, path, std::move(*description)) : read_file(load, std::move(file));
    });
}

Sheet Sheet::load_all(const std::vector<std::filesystem::path>& paths, const SheetOptions& options) {
    if (paths.empty()) {
        fail(ErrorCode::invalid_argument, "load_all needs at least one path");
    }
    if (paths.size() == 1) {
        return load(paths[0], options);
    }
    return finished(paths[0], options, [&](Load& load) { return read_several(load, paths); });
}

Sheet Sheet::from_memory(std::span<const std::byte> bytes, const SheetOptions& options) {
    const Path name = "(memory)";
    return finished(name, options, [&](Load& load) {
        load.keep_off_disk();
        load.count_file(name, std::ssize(bytes));
        return read_file(load, {name, {bytes.begin(), bytes.end()}});
    });
}

Sheet Sheet::from_image(Image image, const SheetOptions& options) {
    const Path name = "(image)";
    return finished(name, options, [&](Load& load) {
        if (is_empty(whole(image.size)) || area(image.size) != std::ssize(image.pixels)) {
            fail(ErrorCode::invalid_argument, name, ": an image of ", image.size, " cannot have ", image.pixels.size(),
                 " pixels");
        }
        load.count_image(name, image.size);
        plan_cut(load, name, image.size, options);
        return cut(load, name, prepared(std::move(image), options.color_key, options.premultiplied), options);
    });
}

} // namespace flipbook
