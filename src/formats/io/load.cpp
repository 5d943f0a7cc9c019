#include "formats/io/load.hpp"

#include <fstream>
#include <limits>

namespace flipbook::detail {
namespace {

/// Adds count × each to `spent`, unless that passes the limit.
void spend(std::int64_t& spent, std::int64_t count, std::int64_t each, std::int64_t limit, const Path& file,
           std::string_view what, const char* option) {
    if (each > 0 && count > (limit - spent) / each) {
        const double wanted = static_cast<double>(spent) + static_cast<double>(count) * static_cast<double>(each);
        fail(ErrorCode::over_limit, file, ": at least ", static_cast<std::int64_t>(std::min(wanted, 9e18)), " ", what,
             ", and the limit (", option, ") is ", limit);
    }
    spent += count * each;
}

} // namespace

void out_of_reach(const Path& holder, std::string_view name) {
    fail(ErrorCode::unreadable_file, holder, ": \"", name,
         "\" is outside its project, so it was not read; if you trust this file, allow a folder that holds both with "
         "--root, or in code with SheetOptions::root (C++) or flipbook_sheet_options.root (C)");
}

Load Load::fresh() const {
    Load load(*options_, shared_);
    load.from_memory_ = from_memory_;
    load.archive_ = archive_;
    load.within_art_ = within_art_;
    load.as_stored_ = as_stored_;
    return load;
}

void Load::within(ArchiveReader archive, const std::function<void()>& read_all) {
    const std::size_t real_files = files_.size();
    const Override<ArchiveReader> inside(archive_, std::move(archive));
    read_all();
    files_.resize(real_files);
}

bool Load::reaches(const Path& path, Reach::Way way) const {
    const bool has_no_folders = archive_ || (from_memory_ && !options_->read_file);
    return has_no_folders || shared_->reach.allows(path, way);
}

void Load::follow_link(const Path& link) {
    std::error_code ignored;
    if (!reaches(link, Reach::Way::listed_link)) {
        out_of_reach(link, utf8(std::filesystem::read_symlink(link, ignored)));
    }
    shared_->reach.add_target_of(link);
}

std::optional<File> Load::try_read(const Path& path) {
    if (!reaches(path, Reach::Way::relative_name)) {
        std::error_code no_link;
        const Path target = std::filesystem::read_symlink(path, no_link);
        out_of_reach(path, utf8(no_link ? path.filename() : target));
    }
    File file{path, {}};
    if (archive_) {
        std::optional<File> entry = archive_(*this, path);
        if (!entry) {
            return std::nullopt;
        }
        file = std::move(*entry);
    } else if (!uses_disk()) {
        std::optional<std::vector<std::byte>> bytes =
            options_->read_file ? options_->read_file(path.lexically_normal()) : std::nullopt;
        if (!bytes) {
            return std::nullopt;
        }
        file.bytes = std::move(*bytes);
        count_file(path, std::ssize(file.bytes));
    } else {
        // Stamped before it is read, so that a write in the meantime shows. A file that is missing may yet come.
        shared_->stamps->push_back(stamp_of(anchored(path)));
        std::error_code problem;
        // Not devices or pipes, which may never end.
        if (!std::filesystem::is_regular_file(path, problem)) {
            return std::nullopt;
        }
        std::ifstream stream(path, std::ios::binary | std::ios::ate);
        const std::streamoff size = stream.tellg();
        if (size >= 0) {
            count_file(path, size);
            file.bytes.resize(static_cast<std::size_t>(size));
        }
        if (size < 0 || !stream.seekg(0).read(reinterpret_cast<char*>(file.bytes.data()), std::ssize(file.bytes))) {
            fail(ErrorCode::unreadable_file, path,
                 ": cannot be read: ", stream.is_open() ? "it ended early" : std::generic_category().message(errno));
        }
    }
    files_.push_back(file.path);
    return file;
}

std::string Load::where_it_looked(const Path& path) const {
    std::error_code problem;
    const Path absolute = uses_disk() ? std::filesystem::absolute(path, problem).lexically_normal() : Path();
    return archive_              ? " (it looked in the archive)"
           : options_->read_file ? message(" (it asked read_file for ", path.lexically_normal(), ")")
           : from_memory_        ? " (bytes in memory have no folder to look in: give read_file)"
           : absolute.empty()    ? ""
                                 : message(" (it looked for ", absolute, ")");
}

File Load::read(const Path& path) {
    if (std::optional<File> file = try_read(path)) {
        return std::move(*file);
    }
    std::error_code problem;
    const bool exists = uses_disk() && std::filesystem::exists(path, problem);
    fail(ErrorCode::unreadable_file, path, ": ",
         exists    ? "not a regular file"
         : problem ? problem.message()
                   : "no such file or folder" + (uses_disk() && path.is_absolute() ? "" : where_it_looked(path)));
}

void Load::note_folder(const Path& path) {
    shared_->stamps->push_back(stamp_of(anchored(path)));
    files_.push_back(path);
}

void Load::count_file(const Path& file, std::int64_t bytes) {
    spend(file_bytes_, bytes, 1, limits().file_bytes, file, "bytes of files", "file_bytes");
}

void Load::count_text(const Path& file, std::int64_t bytes) {
    spend(text_bytes_, bytes, 1, limits().text_bytes, file, "bytes of text", "text_bytes");
}

void Load::check_side(const Path& file, Size size) const {
    if (size.width <= 0 || size.height <= 0) {
        broken(file, "a picture cannot be ", size);
    }
    if (std::max(size.width, size.height) > limits().image_side) {
        fail(ErrorCode::over_limit, file, ": a picture is ", size, ", and the limit (image_side) is ",
             limits().image_side, " a side");
    }
}

void Load::count_image(const Path& file, Size size) {
    check_side(file, size);
    count_pixels(file, area(size));
}

void Load::count_pixels(const Path& file, std::int64_t pixels) {
    spend(image_bytes_, pixels, sizeof(Color), limits().decoded_bytes, file, "bytes of decoded images",
          "decoded_bytes");
}

void Load::count_frames(const Path& file, std::int64_t count, Size each) {
    check_side(file, each);
    spend(frames_, count, 1, limits().frames, file, "frames", "frames");
    spend(frame_bytes_, area(each), count * std::int64_t{sizeof(Color)}, limits().decoded_bytes, file,
          "bytes of decoded frames", "decoded_bytes");
}

void Load::count_entries(const Path& file, std::int64_t count) {
    const std::int64_t limit = 16 * std::int64_t{std::max(limits().frames, Limits{}.frames)};
    spend(entries_, count, 1, limit, file, "boxes and places in clips", "16 x frames");
}

void Load::count_link(const Path& file) {
    spend(links_, 1, 1, limits().linked_files, file, "linked files", "linked_files");
}

void Load::check_nesting(const Path& file, std::int64_t depth) const {
    std::int64_t none = 0;
    spend(none, depth, 1, limits().nesting, file, "levels of nesting", "nesting");
}

void Load::finish(SheetData& sheet) {
    if (warning_count_ > most_warnings) {
        warnings_.push_back(message(sheet.source, ": ", warning_count_ - most_warnings, " more warnings"));
    }
    warning_count_ = 0;
    sheet.warnings = std::exchange(warnings_, {});
    sheet.files = std::exchange(files_, {});
}

void Load::adopt(const Path& file, const SheetData& sheet) {
    for (const Frame& frame : sheet.frames) {
        count_frames(file, 1, frame.size);
    }
    for (const std::string& warning : sheet.warnings) {
        if (++warning_count_ <= most_warnings) {
            warnings_.push_back(warning);
        }
    }
    files_.insert(files_.end(), sheet.files.begin(), sheet.files.end());
}

} // namespace flipbook::detail
