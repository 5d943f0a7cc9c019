// The part of `EditorWindow` that asks.

#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/editor_window.hpp"
#include "apps/editor/window/widgets.hpp"

namespace flipbook::app {
namespace {

/// The one that was pressed.
std::optional<int> choice_of(const char* question, std::initializer_list<const char*> answers) {
    ImGui::TextUnformatted(question);
    ImGui::Spacing();
    std::optional<int> chosen;
    for (const char* const& answer : answers) {
        chosen = ImGui::Button(answer) ? static_cast<int>(&answer - answers.begin()) : chosen;
        ImGui::SameLine();
    }
    return chosen;
}

void list_some(const std::vector<std::string>& lines) {
    constexpr std::size_t most = 8;
    for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) {
        ImGui::BulletText("%s", printable(lines[i]).c_str());
    }
    if (lines.size() > most) {
        ImGui::BulletText("%s", message("and ", lines.size() - most, " more").c_str());
    }
}

} // namespace

bool EditorWindow::fill_dialog() {
    const auto ask = [&](const char* question, std::initializer_list<const char*> answers) {
        const std::optional<int> chosen = choice_of(question, answers);
        return std::exchange(accepted_, false) ? 0 : chosen;
    };
    std::optional<int> answer;
    if (dialog_ == Dialog::unsaved_edits) {
        answer = ask("Save your edits first?", {"Save", "Discard", "Cancel"});
        if (answer == 0) {
            save(*space_);
        }
        if (answer == 1 || (answer == 0 && !space_->editor.document.touched())) {
            std::exchange(after_confirming_, {})();
        }
    } else if (dialog_ == Dialog::reload) {
        answer = ask("Drop your unsaved edits, and reload from disk?", {"Reload", "Cancel"});
        if (answer == 0) {
            space_->editor.document.reload();
        }
    } else if (dialog_ == Dialog::conflict) {
        Document& document = space_->editor.document;
        ImGui::TextUnformatted("The description has changed on disk. You and the file have both changed:");
        list_some(document.conflicts());
        answer =
            ask("All other changes, yours and the file's, are kept either way.", {"Keep my edits", "Take the file's"});
        if (answer && !document.settle_conflicts(answer == 0 ? Side::mine : Side::theirs)) {
            document.put_off_conflict();
        }
    } else if (dialog_ == Dialog::recovery) {
        answer = ask("An editor left unsaved edits to this art. Restore them?\nEscape keeps them for later.",
                     {"Restore", "Discard"});
        if (answer) {
            answer_recovery(answer == 0);
        }
    } else if (dialog_ == Dialog::open || dialog_ == Dialog::save_as || dialog_ == Dialog::export_clip) {
        return fill_path_dialog();
    } else if (dialog_ == Dialog::keys) {
        list_shortcuts();
        answer = ask("", {"Close"});
    }
    return answer.has_value() || dialog_ == Dialog::none;
}

void EditorWindow::show_dialog() {
    if (dialog_ == Dialog::none && space_ && space_->editor.document.in_conflict()) {
        dialog_ = Dialog::conflict;
    }
    if (dialog_ == Dialog::none && space_ && !left_behind_.empty()) {
        dialog_ = Dialog::recovery;
    }
    if (dialog_ != Dialog::none && !ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    }
    ImGui::SetNextWindowPos(Vec2(ImGui::GetIO().DisplaySize) * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    if (ImGui::BeginPopupModal("dialog", nullptr,
                               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoTitleBar)) {
        if (fill_dialog()) {
            dialog_ = Dialog::none;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
}

} // namespace flipbook::app
