#include "apps/editor/window/editor_window.hpp"

#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/shell/output/whole_file.hpp"
#include "formats/native/description_paths.hpp"

#include <imgui.h>

namespace flipbook::app {

std::string EditorWindow::title() const {
    const Document* document = space_ ? &space_->editor.document : nullptr;
    return message("flipbook: ", document != nullptr ? document->source().paths[0] : "view",
                   document != nullptr && document->touched() ? " (edited)" : "", error().empty() ? "" : " (error)");
}

const std::string& EditorWindow::error() const {
    if (!space_ || !open_error_.empty()) {
        return open_error_;
    }
    return space_->editor.document.error().empty() ? space_->pictures.error() : space_->editor.document.error();
}

std::vector<Path> EditorWindow::files() const {
    if (!space_) {
        return failed_.paths;
    }
    std::vector<Path> all = space_->editor.sheet().files();
    all.push_back(space_->editor.document.description_path());
    return all;
}

void EditorWindow::leave(std::function<void()> then) {
    if (space_ && space_->editor.document.touched()) {
        after_confirming_ = std::move(then);
        dialog_ = Dialog::unsaved_edits;
    } else {
        then();
    }
}

void EditorWindow::ask_to_quit() {
    leave([this] {
        recovery_.discard();
        done_ = true;
    });
}

void EditorWindow::open_now(const SheetArguments& source) {
    std::vector<Path> watched = source.paths;
    watched.insert(watched.end(),
                   {detail::description_of_image(source.paths[0]), detail::description_of_source(source.paths[0])});
    failed_watch_ = FileWatch(watched);
    try {
        space_ = std::make_unique<Workspace>(loader_, Document(source));
        open_error_.clear();
        add_to_recent_files();
        recovery_.discard();
        left_behind_ = recovery_files_in(recovery_folder_);
        const Path description = resolve_links(space_->editor.document.description_path());
        std::erase_if(left_behind_, [&](const RecoveryFile& file) { return file.description != description; });
        std::reverse(left_behind_.begin(), left_behind_.end());
    } catch (const std::exception& error) {
        open_error_ = error.what();
        failed_ = source;
    }
}

void EditorWindow::open(SheetArguments source) {
    leave([this, source = std::move(source)] { open_now(source); });
}

void EditorWindow::open_what_was_left() {
    for (const RecoveryFile& file : recovery_files_in(recovery_folder_)) {
        if (std::error_code ignored; std::filesystem::exists(file.art[0], ignored)) {
            open({file.art});
            return;
        }
    }
}

void EditorWindow::keep_edits_safe() {
    try {
        if (space_ && !done_) {
            recovery_.keep_up_with(space_->editor.document);
        }
    } catch (const Error& error) {
        space_->notice = message("Save often, since a crash would lose your edits: ", error.what());
    }
}

void EditorWindow::answer_recovery(bool restores) {
    const RecoveryFile file = left_behind_.back();
    left_behind_.pop_back();
    Document& document = space_->editor.document;
    if (restores && !document.recover(file.edits)) {
        return;
    }
    keep_edits_safe();
    // The old copy goes only once there is a new one.
    if (std::error_code ignored;
        !restores || !document.touched() || std::filesystem::exists(recovery_.path(), ignored)) {
        std::filesystem::remove(file.path, ignored);
    }
}

bool EditorWindow::poll() {
    keep_edits_safe();
    if (space_) {
        return space_->editor.document.poll();
    }
    const bool changed = !failed_.paths.empty() && failed_watch_.saw_a_change();
    if (changed) {
        open_now(SheetArguments(failed_));
    }
    return changed;
}

void EditorWindow::escape() {
    if (dialog_ != Dialog::none) {
        const Dialog closed = std::exchange(dialog_, Dialog::none);
        if (closed == Dialog::conflict) {
            space_->editor.document.put_off_conflict();
        } else if (closed == Dialog::recovery) {
            left_behind_.clear();
        }
    } else if (space_ && (space_->stage_drag || space_->sheet_drag || space_->held_place ||
                          space_->tool == Workspace::Tool::eyedropper)) {
        space_->stage_drag.reset();
        space_->sheet_drag.reset();
        space_->held_place.reset();
        space_->tool = space_->tool == Workspace::Tool::eyedropper ? Workspace::Tool::pick : space_->tool;
    } else if (space_) {
        Editor& editor = space_->editor;
        const bool had_any = editor.picked_box || !editor.picked_frames.empty() || !editor.picked_places.empty() ||
                             editor.picked_clips.size() > 1;
        space_->notice = had_any || ImGui::GetIO().WantTextInput ? "" : "To quit, press Ctrl Q";
        editor.picked_box.reset();
        editor.picked_frames.clear();
        editor.picked_places.clear();
        editor.picked_clips.clear();
    }
}

void EditorWindow::handle(const Input& input) {
    if (input.pressed(GLFW_KEY_ESCAPE)) {
        escape();
    } else if (input.pressed(GLFW_KEY_F1) && (dialog_ == Dialog::none || dialog_ == Dialog::keys)) {
        dialog_ = dialog_ == Dialog::none ? Dialog::keys : Dialog::none;
    } else if (dialog_ != Dialog::none) {
        accepted_ |= input.pressed(GLFW_KEY_ENTER) || input.pressed(GLFW_KEY_KP_ENTER);
    } else if (input.pressed(GLFW_KEY_O) && is_command(input)) {
        ask_for_path(Dialog::open);
    } else if (input.pressed(GLFW_KEY_Q) && is_command(input)) {
        ask_to_quit();
    } else if (space_ && input.pressed(GLFW_KEY_R) && is_command(input)) {
        if (space_->editor.document.touched()) {
            dialog_ = Dialog::reload;
        } else {
            space_->editor.document.reload();
        }
    } else if (space_ && !space_->stage_drag && !space_->sheet_drag && !space_->held_place &&
               space_->frames_until_typing == 0 && (input.kind == Input::key_down || input.kind == Input::key_repeat)) {
        if (input.kind == Input::key_down && !ImGui::GetIO().WantTextInput) {
            begin_gesture();
        }
        run_shortcut(*space_, look_, input);
    }
}

void EditorWindow::dismiss_error() {
    if (space_) {
        open_error_.clear();
        space_->editor.document.clear_error();
    }
}

void EditorWindow::begin_gesture() {
    dismiss_error();
    space_->notice.clear();
    space_->editor.document.end_gesture();
}

void EditorWindow::frame(Time elapsed) {
    if (space_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        space_->notice.clear();
        space_->editor.document.end_gesture();
    }
    if (const auto request = space_ ? std::exchange(space_->request, {}) : Workspace::Request::none;
        request != Workspace::Request::none) {
        ask_for_path(request == Workspace::Request::save_as ? Dialog::save_as : Dialog::export_clip);
    }
    // First, since it may close the sheet whose pictures the panes would queue.
    show_dialog();
    if (space_) {
        space_->pictures.begin_frame();
        space_->editor.catch_up();
        space_->editor.player.advance(elapsed);
        hold_early_typing(*space_);
    }
    lay_out();
    // A drag changes the edits in every frame, and is left to `poll`.
    if (!ImGui::IsAnyMouseDown()) {
        keep_edits_safe();
    }
}

} // namespace flipbook::app
