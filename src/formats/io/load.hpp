#pragma once

#include "base/message.hpp"
#include "formats/io/reach.hpp"
#include "sheet/sheet_data.hpp"

#include <map>
#include <optional>
#include <vector>

namespace flipbook::detail {

struct File {
    Path path;
    std::vector<std::byte> bytes;

    [[nodiscard]] std::string_view chars() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
};

template <class... Parts> [[noreturn]] void broken(const Path& file, const Parts&... cause) {
    fail(ErrorCode::broken_file, file, ": ", cause...);
}

/// A file that holds no art, which a folder passes over without a word.
struct NotASheet : Error {
    using Error::Error;
};

template <class... Parts> [[noreturn]] void not_a_sheet(const Path& file, const Parts&... what) {
    throw NotASheet(ErrorCode::unsupported, message(file, ": ", what...));
}

/// `name` is as `holder` spells it.
[[noreturn]] void out_of_reach(const Path& holder, std::string_view name);

/// Gives a variable another value until the end of a scope.
template <class Value> class Override {
public:
    Override(Value& variable, Value value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { variable_ = std::move(before_); }

private:
    Value& variable_;
    Value before_;
};

/// What the readers of one load share: files, warnings, and how much of each limit is spent.
/// A reader counts what it is about to allocate first, and the count throws if that is too much.
class Load {
public:
    using ArchiveReader = std::function<std::optional<File>(Load&, const Path&)>;

    /// For each folder, its files by their names with the case folded.
    using Spellings = std::map<Path, std::map<std::string, Path>>;

    explicit Load(const SheetOptions& options) : Load(options, std::make_shared<Shared>(options)) {}
    /// A load that reads from the same place, and has spent nothing.
    [[nodiscard]] Load fresh() const;

    [[nodiscard]] const SheetOptions& options() const { return *options_; }
    [[nodiscard]] const Limits& limits() const { return options_->limits; }
    [[nodiscard]] bool uses_disk() const { return !options_->read_file && !from_memory_ && !archive_; }
    /// Bytes from memory have no folder, so the files that they name must not come from the disk.
    void keep_off_disk() { from_memory_ = true; }

    [[nodiscard]] bool is_in_an_archive() const { return static_cast<bool>(archive_); }
    /// While `read_all` runs, every file comes from the archive.
    void within(ArchiveReader archive, const std::function<void()>& read_all);

    /// While it lives, the readers see these options.
    [[nodiscard]] Override<const SheetOptions*> with_options(const SheetOptions& options) {
        return {options_, &options};
    }
    /// While it lives, what is read is part of other art. A description there may name no source, lest it name itself.
    [[nodiscard]] Override<bool> within_art() { return {within_art_, true}; }
    [[nodiscard]] bool is_within_art() const { return within_art_; }

    /// While it lives, pictures are neither turned nor stretched as their files say.
    [[nodiscard]] Override<bool> with_pixels_as_stored(bool wanted) { return {as_stored_, as_stored_ || wanted}; }
    [[nodiscard]] bool wants_pixels_as_stored() const { return as_stored_; }

    /// The caller named this file or folder, so its project may be read.
    void add_given(const Path& path) { shared_->reach.add_given(path); }
    [[nodiscard]] bool reaches(const Path& path, Reach::Way way) const;
    /// Throws unless a link that a folder lists stays within reach.
    void follow_link(const Path& link);
    [[nodiscard]] Spellings& spellings() { return shared_->spellings; }

    /// These two throw if the file is out of reach.
    [[nodiscard]] std::optional<File> try_read(const Path& path);
    [[nodiscard]] File read(const Path& path);
    /// The end of a message about a missing file.
    [[nodiscard]] std::string where_it_looked(const Path& path) const;
    void note_folder(const Path& path);
    /// Of all that this load and its fresh ones looked for on the disk.
    [[nodiscard]] std::shared_ptr<const std::vector<FileStamp>> stamps() const { return shared_->stamps; }

    void count_file(const Path& file, std::int64_t bytes);
    void count_text(const Path& file, std::int64_t bytes);
    void count_image(const Path& file, Size size);
    void count_pixels(const Path& file, std::int64_t pixels);
    void count_frames(const Path& file, std::int64_t count, Size each);
    /// Places in clips and boxes on frames: a short file can ask for any number of those.
    void count_entries(const Path& file, std::int64_t count);
    void count_link(const Path& file);
    void check_nesting(const Path& file, std::int64_t depth) const;

    template <class... Parts> void warn(const Path& file, const Parts&... doubt) {
        if (++warning_count_ <= most_warnings) {
            warnings_.push_back(message(file, ": ", doubt...));
        }
    }
    /// Hands the warnings and the list of files over.
    void finish(SheetData& sheet);
    /// Takes on the frames, warnings and files of a sheet that another load finished.
    void adopt(const Path& file, const SheetData& sheet);

private:
    /// With its fresh ones.
    struct Shared {
        explicit Shared(const SheetOptions& options) : reach(options) {}

        Reach reach;
        Spellings spellings;
        std::shared_ptr<std::vector<FileStamp>> stamps = std::make_shared<std::vector<FileStamp>>();
    };

    static constexpr std::size_t most_warnings = 100;
    Load(const SheetOptions& options, std::shared_ptr<Shared> shared)
        : options_(&options), shared_(std::move(shared)) {}
    void check_side(const Path& file, Size size) const;

    const SheetOptions* options_;
    std::shared_ptr<Shared> shared_;
    bool from_memory_ = false;
    ArchiveReader archive_;
    bool within_art_ = false;
    bool as_stored_ = false;
    std::int64_t file_bytes_ = 0;
    std::int64_t text_bytes_ = 0;
    std::int64_t image_bytes_ = 0;
    std::int64_t frame_bytes_ = 0;
    std::int64_t frames_ = 0;
    std::int64_t entries_ = 0;
    std::int64_t links_ = 0;
    std::size_t warning_count_ = 0;
    std::vector<std::string> warnings_;
    std::vector<Path> files_;
};

} // namespace flipbook::detail
