#include "apps/editor/model/document.hpp"

#include "apps/shell/output/whole_file.hpp"

#include <map>

namespace flipbook::app {
namespace {

Grid by_cell_size(Grid grid) {
    grid.columns = grid.rows = 0;
    return grid;
}

Path unused_path(const Path& file, const char* ending) {
    Path name = Path(file) += ending;
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(name, ignored); ++number) {
        name = Path(file) += ending + std::to_string(number);
    }
    return name;
}

Path whole_path(const Path& path) {
    const Path whole = std::filesystem::absolute(path).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

/// The deepest folder that holds them all.
Path folder_round(const std::vector<Path>& paths) {
    Path folder = whole_path(paths.at(0)).parent_path();
    for (const Path& path : paths) {
        while (folder.has_relative_path() &&
               *whole_path(path).parent_path().lexically_relative(folder).begin() == "..") {
            folder = folder.parent_path();
        }
    }
    return folder;
}

} // namespace

Document::Document(SheetArguments source)
    : source_(std::move(source)), place_(detail::place_of_description(source_.paths)),
      description_watch_({place_.path}) {
    bytes_on_disk_ = read_description();
    text_on_disk_ = editable(bytes_on_disk_);
    SheetOptions options = source_.options;
    const bool is_new_image = !bytes_on_disk_ && detail::cut_in_description(place_.path, text_on_disk_).of_plain_image;
    if (options.guess_grid || (is_new_image && !source_.cuts())) {
        const Grid grid = guessed_grid(source_);
        options.grid = by_cell_size(grid);
        guess_ = grid.rows > 0 ? std::optional(grid) : std::nullopt;
    }
    untouched_text_ = detail::description_with(text_on_disk_, options);
    history_ = History(untouched_text_);
    show(history_.text(), Art::from_disk);
    watch();
}

bool Document::attempt(std::string& error, const std::function<void()>& work) {
    try {
        work();
        error.clear();
    } catch (const std::bad_alloc&) {
        error = "out of memory";
    } catch (const std::exception& problem) {
        error = problem.what();
    }
    return error.empty();
}

std::optional<std::string> Document::read_description() const {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(place_.path, missing);
    if (missing) {
        return std::nullopt;
    }
    if (size > static_cast<std::uintmax_t>(Limits{}.text_bytes)) {
        fail(ErrorCode::over_limit, place_.path, ": it has ", size, " bytes, and the limit is ", Limits{}.text_bytes);
    }
    std::optional<std::string> bytes = contents_of(place_.path);
    if (!bytes) {
        fail(ErrorCode::unreadable_file, place_.path, ": cannot be read");
    }
    return bytes;
}

std::string Document::editable(const std::optional<std::string>& bytes) const {
    return bytes ? detail::editable_description(place_.path, *bytes, place_.blank) : place_.blank;
}

void Document::show(const std::string& text, Art art) {
    draft_ =
        std::make_unique<Draft>(Draft::of(source_, place_.path, text, art == Art::cached ? draft_.get() : nullptr));
    ++revision_;
}

void Document::watch() {
    std::vector<Path> files = draft_->art.files();
    std::erase(files, place_.path);
    art_watch_ = FileWatch(files);
}

bool Document::edit(const std::string& name, const std::function<void(DescriptionWriter&)>& change) {
    return attempt(last_error_, [&] {
        DescriptionWriter writer(history_.text(), draft_->art, draft_->edits);
        change(writer);
        if (std::string text = writer.finish(); text != history_.text()) {
            show(text, Art::cached);
            history_.record(name, std::move(text));
        }
    });
}

bool Document::go(History::Way way) {
    return history_.name_of(way) && attempt(last_error_, [&] {
               show(history_.text_after(way), Art::cached);
               history_.go(way);
           });
}

void Document::take_from_disk(std::optional<Side> winner) {
    std::optional<std::string> bytes = read_description();
    std::string theirs = editable(bytes);
    // With the file gone, what is shown is all that is left of it.
    std::string text = !bytes   ? (winner || place_.blank.empty() ? history_.text() : untouched_text_)
                       : winner ? detail::merge_descriptions(text_on_disk_, history_.text(), theirs, *winner).text
                                : theirs;
    show(text, Art::from_disk);
    watch();
    history_.end_gesture();
    history_.record("Reload", std::move(text));
    history_.end_gesture();
    untouched_text_ = bytes ? theirs : untouched_text_;
    text_on_disk_ = std::move(theirs);
    bytes_on_disk_ = std::move(bytes);
    conflicts_.clear();
    disk_error_.clear();
}

void Document::look_at_description() {
    description_watch_ = FileWatch({place_.path});
    const std::optional<std::string> bytes = read_description();
    conflicts_.clear();
    if (bytes == bytes_on_disk_) {
        return;
    }
    if (bytes && touched()) {
        conflicts_ = detail::merge_descriptions(text_on_disk_, history_.text(), editable(bytes), Side::mine).conflicts;
    }
    if (conflicts_.empty()) {
        take_from_disk(!bytes || touched() ? std::optional(Side::mine) : std::nullopt);
    }
}

bool Document::poll() {
    const bool art_changed = art_watch_.saw_a_change();
    if (!art_changed && !description_watch_.saw_a_change()) {
        return false;
    }
    // Stamped before the load, so that a write during it is seen next time.
    watch();
    attempt(disk_error_, [&] {
        const int before = revision_;
        look_at_description();
        if (revision_ == before) {
            const std::vector<Path> files = draft_->art.files();
            show(history_.text(), Art::from_disk);
            if (draft_->art.files() != files) {
                watch();
            }
        }
    });
    return true;
}

bool Document::reload() {
    return attempt(last_error_, [&] { take_from_disk(std::nullopt); });
}

bool Document::settle_conflicts(Side winner) {
    return attempt(last_error_, [&] { take_from_disk(winner); });
}

bool Document::recover(const UnsavedEdits& edits) {
    return attempt(last_error_, [&] {
        // A grid that was only guessed must not stand against them.
        const std::string& base = touched() ? history_.text() : text_on_disk_;
        const auto upgraded = [&](const std::string& text) { return text.empty() ? base : editable(text); };
        std::string text =
            detail::merge_descriptions(upgraded(edits.on_disk), upgraded(edits.edited), base, Side::mine).text;
        show(text, Art::cached);
        history_.end_gesture();
        history_.record("Recover", std::move(text));
        history_.end_gesture();
    });
}

void Document::move_to(const Path& folder) {
    std::vector<Path> art = draft_->art.files();
    art.insert(art.end(), source_.paths.begin(), source_.paths.end());
    art.push_back(place_.path);
    const Path old_folder = folder_round(art);
    const auto moved = [&](const Path& path) { return folder / whole_path(path).lexically_relative(old_folder); };
    if (resolve_links(folder) == resolve_links(old_folder)) {
        cannot_write(folder, "the art is in that folder already; choose another, or use Save");
    }
    std::map<Path, std::string> wanted{{moved(place_.path), history_.text()}};
    for (const Path& file : art) {
        if (std::optional<std::string> bytes = std::filesystem::is_directory(file) ? std::nullopt : contents_of(file)) {
            wanted.try_emplace(moved(file), std::move(*bytes));
        }
    }
    std::vector<FileContents> files;
    for (auto& [path, bytes] : wanted) {
        if (!std::filesystem::exists(path)) {
            files.push_back({path, std::move(bytes)});
        } else if (contents_of(path) != bytes) {
            cannot_write(path, "another file of that name is there");
        }
    }
    write_together(files);
    SheetArguments copy = source_;
    std::ranges::transform(copy.paths, copy.paths.begin(), moved);
    copy.options.root = copy.options.root.empty() ? Path() : folder;
    detail::DescriptionPlace place = detail::place_of_description(copy.paths);
    draft_ = std::make_unique<Draft>(Draft::of(copy, place.path, history_.text(), nullptr));
    ++revision_;
    source_ = std::move(copy);
    place_ = std::move(place);
    mark_as_saved();
    watch();
    conflicts_.clear();
    disk_error_.clear();
}

void Document::mark_as_saved() {
    bytes_on_disk_ = text_on_disk_ = untouched_text_ = history_.text();
    description_watch_ = FileWatch({place_.path});
    guess_.reset();
}

bool Document::attempt_to_save(const std::function<void()>& work) {
    backup_.clear();
    if (!attempt(last_error_, work)) {
        last_error_ = "Not saved: " + last_error_;
    }
    return last_error_.empty() && !in_conflict();
}

bool Document::save_in(const Path& folder) {
    return attempt_to_save([&] { move_to(folder); });
}

bool Document::save() {
    return attempt_to_save([&] {
        look_at_description();
        if (in_conflict() || !unsaved()) {
            return;
        }
        if (is_read_only(place_.path)) {
            cannot_write(place_.path, "it is read-only");
        }
        std::vector<FileContents> files{{place_.path, history_.text()}};
        if (bytes_on_disk_ && detail::has_comments(*bytes_on_disk_)) {
            files.insert(files.begin(), {unused_path(place_.path, ".old"), *bytes_on_disk_});
        }
        write_together(files);
        backup_ = files.size() > 1 ? files[0].path : Path();
        mark_as_saved();
    });
}

} // namespace flipbook::app
