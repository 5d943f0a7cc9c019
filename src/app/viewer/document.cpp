#include "app/viewer/document.hpp"

#include "app/output/transaction.hpp"
#include "app/output/whole_file.hpp"

namespace flipbook::app {

Document::Document(SheetArguments source)
    : source_(std::move(source)),
      description_(source_.paths.size() == 1 ? Description::of(source_.paths[0]) : std::nullopt), edits_(first_edits()),
      sheet_(load(edits_)), stamps_(stamps()) {}

/// The command line's options become edits, so that saving keeps them.
std::optional<Edits> Document::first_edits() {
    if (!description_) {
        return std::nullopt;
    }
    const SheetOptions& options = source_.options;
    Edits edits{.color_key = options.color_key, .premultiplied = options.premultiplied, .fps = options.fps};
    std::error_code ignored;
    guessed_ = options.guess_grid || (!source_.cuts() && !std::filesystem::exists(description_->path(), ignored));
    if (guessed_) {
        const Grid grid = Sheet::load(source_.paths[0], {.guess_grid = true, .color_key = options.color_key}).grid();
        edits.grid = {.cell_width = grid.cell_width,
                      .cell_height = grid.cell_height,
                      .margin = grid.margin,
                      .spacing = grid.spacing};
    } else if (source_.cuts()) {
        edits.grid = options.grid;
    }
    return edits.grid || edits.color_key || edits.premultiplied || edits.fps ? std::optional(edits) : std::nullopt;
}

Sheet Document::load(const std::optional<Edits>& edits) const {
    if (!description_) {
        return Sheet::load_all(source_.paths, source_.options);
    }
    return edits ? description_->load(description_->text(*edits)) : Sheet::load(source_.paths[0]);
}

std::map<Path, Document::Stamp> Document::stamps() const {
    std::vector<Path> paths = sheet_.files();
    if (description_) {
        paths.push_back(description_->path());
    }
    std::map<Path, Stamp> found;
    std::error_code ignored;
    const auto note = [&](const Path& path) {
        found[path] = {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
    };
    for (const Path& path : paths) {
        note(path);
        // A new frame that is half written is not among the last good files.
        for (std::filesystem::directory_iterator entry(path, ignored), end; entry != end; entry.increment(ignored)) {
            note(entry->path());
        }
    }
    return found;
}

bool Document::reload(const std::optional<Edits>& edits) {
    try {
        sheet_ = load(edits);
    } catch (const Error& error) {
        error_ = error.what();
        return false;
    }
    edits_ = edits;
    error_.clear();
    ++revision_;
    return true;
}

bool Document::poll() {
    // Stamped before the load, so that a write during it is seen next time.
    const auto before = std::exchange(stamps_, stamps());
    if (before == stamps_) {
        return false;
    }
    reload(edits_);
    return true;
}

void Document::set_grid(const Grid& grid) {
    Edits edits = edits_.value_or(Edits{});
    edits.grid = grid;
    if (description_ && reload(edits)) {
        touched_ = true;
        guessed_ = false;
    }
}

void Document::edit_clip(int index, const std::function<void(ClipEdits&)>& change) {
    Edits edits = edits_.value_or(Edits{});
    change(edits.clips[index]);
    touched_ |= description_ && reload(edits);
}

void Document::save() {
    if (!description_ || !edits_) {
        return;
    }
    try {
        const std::string text = description_->text(*edits_);
        static_cast<void>(description_->load(text)); // Never save what would not open.
        if (is_read_only(description_->path())) {
            cannot_write(description_->path(), "it is read-only");
        }
        write_together(std::array{FileContents{description_->path(), text}});
    } catch (const Error& error) {
        error_ = error.what();
        return;
    }
    edits_.reset();
    touched_ = guessed_ = false;
    stamps_ = stamps();
    reload(edits_);
}

} // namespace flipbook::app
