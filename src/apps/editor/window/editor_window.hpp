#pragma once

#include "apps/editor/model/recent_files.hpp"
#include "apps/editor/model/recovery.hpp"
#include "apps/editor/window/workspace.hpp"
#include "apps/shell/stage/input.hpp"

namespace flipbook::app {

/// Opens and closes files, asks before work is lost, and lays out the panes. It has no window of its own.
class EditorWindow {
public:
    EditorWindow(Loader loader, Path recovery_folder)
        : loader_(std::move(loader)), recovery_folder_(std::move(recovery_folder)), recovery_(recovery_folder_),
          recent_(recovery_folder_.parent_path() / "recent-files") {}

    /// These two ask first if edits would be lost. A file that fails is a message, and leaves the open one as it is.
    void open(SheetArguments source);
    void ask_to_quit();
    /// Opens the art whose unsaved edits were left behind last, if there is any.
    void open_what_was_left();
    void handle(const Input& input);
    /// Says whether a file has changed.
    bool poll();
    void frame(Time elapsed);

    [[nodiscard]] bool moves() const { return space_ && space_->editor.player.moves(); }
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] std::string title() const;
    /// Empty if all is well.
    [[nodiscard]] const std::string& error() const;
    /// Those of the open art.
    [[nodiscard]] std::vector<Path> files() const;

private:
    enum class Dialog { none, unsaved_edits, reload, conflict, recovery, open, save_as, export_clip, keys };

    void open_now(const SheetArguments& source);
    void leave(std::function<void()> then);
    void keep_edits_safe();
    void answer_recovery(bool restores);
    void escape();
    /// One about the files on disk stays until they are mended.
    void dismiss_error();
    void begin_gesture();
    /// One of the three dialogs that ask for a path.
    void ask_for_path(Dialog dialog);
    /// Says whether the dialog is over.
    bool fill_path_dialog();
    /// `may_replace` is for a path from the system's dialog, which has asked about that.
    void take_paths(std::vector<Path> paths, bool may_replace);
    void add_to_recent_files();
    void list_recent_files();
    void invite();
    void show_dialog();
    /// Says whether the dialog is over.
    bool fill_dialog();
    void lay_out();
    void show_middle();
    void status_bar();

    Loader loader_;
    Path recovery_folder_;
    RecoveryWriter recovery_;
    RecentFiles recent_;
    /// As they were when they were last read.
    std::vector<Path> recent_files_ = recent_.all();
    /// Those of the open art that have yet to be offered, the oldest first.
    std::vector<RecoveryFile> left_behind_;
    std::unique_ptr<Workspace> space_;
    Look look_;
    /// Why the last file did not open, or was not exported. With no other open, it is tried again when it changes.
    std::string open_error_;
    SheetArguments failed_;
    FileWatch failed_watch_;
    Dialog dialog_ = Dialog::none;
    std::function<void()> after_confirming_;
    std::string typed_path_;
    /// Enter gives a dialog's first answer.
    bool accepted_ = false;
    bool done_ = false;
};

} // namespace flipbook::app
