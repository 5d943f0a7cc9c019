#pragma once

#include "apps/editor/model/draft.hpp"
#include "apps/editor/model/file_watch.hpp"
#include "apps/editor/model/history.hpp"
#include "formats/native/description_merge.hpp"
#include "formats/native/description_writer.hpp"

namespace flipbook::app {

using detail::DescriptionWriter;
using detail::Side;

/// Two texts of a description.
struct UnsavedEdits {
    std::string on_disk;
    std::string edited;
};

/// Open art and its description: the edits with their history, the last good load, and a watch on the files.
/// Only the constructor throws. Whatever else fails leaves all as it was, and sets `error`.
class Document {
public:
    /// The command line's options become part of the description, and so does a guessed grid.
    explicit Document(SheetArguments source);

    [[nodiscard]] const SheetArguments& source() const { return source_; }
    [[nodiscard]] const Path& description_path() const { return place_.path; }
    [[nodiscard]] const Draft& draft() const { return *draft_; }
    [[nodiscard]] const Sheet& sheet() const { return draft_->sheet; }
    [[nodiscard]] const History& history() const { return history_; }
    /// Counts the changes to `draft`.
    [[nodiscard]] int revision() const { return revision_; }
    [[nodiscard]] const std::string& error() const { return last_error_.empty() ? disk_error_ : last_error_; }
    [[nodiscard]] bool grid_is_a_guess() const { return guess_ == draft_->art.grid(); }
    /// Whether the description on disk, if any, lacks something that is shown.
    [[nodiscard]] bool unsaved() const { return history_.text() != text_on_disk_; }
    /// Whether closing would lose the user's own work.
    [[nodiscard]] bool touched() const { return unsaved() && history_.text() != untouched_text_; }
    [[nodiscard]] UnsavedEdits unsaved_edits() const { return {text_on_disk_, history_.text()}; }
    /// What was changed both here and on disk. `settle_conflicts` or `reload` clears it.
    [[nodiscard]] const std::vector<std::string>& conflicts() const { return conflicts_; }
    [[nodiscard]] bool in_conflict() const { return !conflicts_.empty(); }

    /// `name` is what undo calls it. Says whether it succeeded, as do the other changes.
    bool edit(const std::string& name, const std::function<void(DescriptionWriter&)>& change);
    void end_gesture() { history_.end_gesture(); }
    bool go(History::Way way);
    void clear_error() { last_error_.clear(); }

    /// Takes in what has changed on disk, and says whether anything had. The edits stay, unless one conflicts.
    bool poll();
    /// Drops the edits, in a step that can be undone.
    bool reload();
    /// Merges the edits with the description that is now on disk. `winner` has its way only in the conflicts.
    bool settle_conflicts(Side winner);
    /// Merges in the edits of a run that ended without saving, in a step that can be undone.
    bool recover(const UnsavedEdits& edits);
    /// The next save meets the conflict again.
    void put_off_conflict() { conflicts_.clear(); }
    bool save();
    /// Copies the art into a folder, saves the description there, and goes on with those. It replaces no other file.
    bool save_in(const Path& folder);
    /// Where the last save put a copy of the old file, because that had comments.
    [[nodiscard]] const Path& backup() const { return backup_; }

private:
    enum class Art { cached, from_disk };

    [[nodiscard]] std::string editable(const std::optional<std::string>& bytes) const;
    [[nodiscard]] std::optional<std::string> read_description() const;
    void show(const std::string& text, Art art);
    void watch();
    /// With no winner, the edits are dropped.
    void take_from_disk(std::optional<Side> winner);
    void look_at_description();
    void move_to(const Path& folder);
    void mark_as_saved();
    bool attempt_to_save(const std::function<void()>& work);
    static bool attempt(std::string& error, const std::function<void()>& work);

    SheetArguments source_;
    detail::DescriptionPlace place_;
    /// As it was last read or written; nothing if there was no file.
    std::optional<std::string> bytes_on_disk_;
    std::string text_on_disk_;
    std::string untouched_text_;
    History history_;
    std::unique_ptr<Draft> draft_;
    std::optional<Grid> guess_;
    FileWatch art_watch_;
    FileWatch description_watch_;
    Path backup_;
    std::string last_error_;
    std::string disk_error_;
    int revision_ = 0;
    std::vector<std::string> conflicts_;
};

} // namespace flipbook::app
