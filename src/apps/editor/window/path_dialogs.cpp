// The part of `EditorWindow` that asks for a file or a folder.

#include "apps/editor/model/clip_actions.hpp"
#include "apps/editor/window/editor_window.hpp"
#include "apps/editor/window/file_dialog.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/shell/output/animation.hpp"
#include "apps/shell/stage/stand_ins.hpp"

namespace flipbook::app {
namespace {

/// A file manager's "copy as path" adds quotes.
Path path_as_typed(std::string_view text) {
    return path_from(text.size() > 1 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                                     : text);
}

/// Beside the art. A clip's name may hold what a file's may not.
Path suggested_export(const Editor& editor) {
    std::string name = message(last_name(editor.document.source().paths[0]).stem(), "-", editor.clip().name, ".gif");
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos; }, '_');
    return editor.document.description_path().parent_path() / path_from(name);
}

} // namespace

void EditorWindow::ask_for_path(Dialog dialog) {
    dialog_ = dialog;
    typed_path_ = dialog == Dialog::export_clip ? with_stand_ins(utf8(suggested_export(space_->editor))) : "";
}

void EditorWindow::take_paths(std::vector<Path> paths, bool may_replace) {
    const Dialog asked = std::exchange(dialog_, Dialog::none);
    if (asked == Dialog::open) {
        open({std::move(paths)});
    } else if (asked == Dialog::save_as) {
        Document& document = space_->editor.document;
        const bool is_saved = document.save_in(paths[0]);
        space_->notice = is_saved ? message("Saved ", document.description_path()) : "Not saved";
        if (is_saved) {
            add_to_recent_files();
        }
    } else {
        const bool has_ending = is_animation(paths[0]);
        const Path file = has_ending ? paths[0] : Path(paths[0]) += ".gif";
        try {
            export_clip(space_->editor, file, may_replace && has_ending);
            space_->notice = message("Exported ", file.filename());
        } catch (const std::exception& error) {
            open_error_ = message("Not exported: ", error.what());
        }
    }
}

void EditorWindow::add_to_recent_files() {
    const Document& document = space_->editor.document;
    recent_.add(document.source().paths.size() > 1 ? document.description_path() : document.source().paths[0]);
    recent_files_ = recent_.all();
}

void EditorWindow::list_recent_files() {
    for (const Path& file : std::vector(recent_files_)) {
        ImGui::PushID(utf8(file).c_str());
        const Vec2 corner = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable("##file", false, ImGuiSelectableFlags_DontClosePopups, {ems(34), 0})) {
            take_paths({file}, false);
        }
        ImGui::PopID();
        const std::string name = message(last_name(file));
        const ImVec4 room{corner.x, corner.y, corner.x + ems(34), corner.y + ems(1.3F)};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddText(nullptr, 0, corner, IM_COL32_WHITE, name.c_str(), nullptr, 0, &room);
        list.AddText(nullptr, 0, corner + Vec2{ImGui::CalcTextSize(name.c_str()).x + ems(1), 0},
                     ImGui::GetColorU32(ImGuiCol_TextDisabled), message(file.parent_path()).c_str(), nullptr, 0, &room);
    }
}

bool EditorWindow::fill_path_dialog() {
    const Dialog asked = dialog_;
    ImGui::TextUnformatted(asked == Dialog::open      ? "Open a file or a folder. You can also drop one on the window."
                           : asked == Dialog::save_as ? "Choose a folder for a copy of the art, with your edits."
                                                      : "Export the clip as a .gif or a .webp.");
    std::vector<Path> browsed;
    const auto browse = [&](const char* label, FileChoice choice) {
        if (has_file_dialog() && ImGui::Button(label)) {
            const Path start = asked == Dialog::export_clip ? suggested_export(space_->editor)
                               : recent_files_.empty()      ? "file"
                                                            : recent_files_.front();
            std::error_code ignored;
            browsed = choose_files(choice, choice == FileChoice::folder ? "Choose a folder" : "Choose a file",
                                   std::filesystem::absolute(start, ignored));
        }
    };
    browse("Browse...", asked == Dialog::open      ? FileChoice::files
                        : asked == Dialog::save_as ? FileChoice::folder
                                                   : FileChoice::new_file);
    if (asked == Dialog::open && has_file_dialog()) {
        ImGui::SameLine();
        browse("Browse for a folder...", FileChoice::folder);
    }
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ems(34));
    typed_path_.resize(4096);
    const bool entered =
        ImGui::InputTextWithHint("##path", "Type or paste a path", typed_path_.data(), typed_path_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (asked == Dialog::open && !recent_files_.empty()) {
        ImGui::TextDisabled("Recent");
        list_recent_files();
    }
    const bool confirmed = ImGui::Button(asked == Dialog::open ? "Open" : asked == Dialog::save_as ? "Save" : "Export");
    ImGui::SameLine();
    dialog_ = ImGui::Button("Cancel") ? Dialog::none : dialog_;
    const bool is_typed = (std::exchange(accepted_, false) || entered || confirmed) && typed_path_[0] != '\0';
    if (dialog_ == asked && !browsed.empty()) {
        take_paths(std::move(browsed), true);
    } else if (dialog_ == asked && is_typed) {
        take_paths({path_as_typed(from_stand_ins(typed_path_.data()))}, false);
    }
    return dialog_ == Dialog::none;
}

} // namespace flipbook::app
