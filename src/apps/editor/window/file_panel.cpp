#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

constexpr std::size_t most_listed = 200;

void history_button(Workspace& space, const char* label, History::Way way) {
    const std::optional<std::string> name = space.editor.document.history().name_of(way);
    if (button(label, name.value_or(""), name.has_value(), 3)) {
        step_through_history(space, way);
    }
}

void list_misfits(Editor& editor) {
    const std::vector<detail::Misfit>& misfits = editor.document.draft().edits.misfits;
    if (misfits.empty() || !section(fmt::format("{} no longer fit{}###misfits", counted(misfits.size(), "edit"),
                                                misfits.size() == 1 ? "s" : "")
                                        .c_str())) {
        return;
    }
    ImGui::TextWrapped("These are kept, and apply again if the art gets back what they need.");
    std::optional<detail::Misfit> discarded;
    // It scrolls, since a long list would bury the panels below it.
    ImGui::BeginChild("misfits", {0, ems(misfits.size() > 1 ? 8.5F : 4.6F)});
    for (std::size_t i = 0; i < std::min(misfits.size(), most_listed); ++i) {
        note(warning_color, misfits[i].cause);
        const bool ends_an_entry = i + 1 == std::min(misfits.size(), most_listed) ||
                                   misfits[i + 1].entry != misfits[i].entry || misfits[i + 1].list != misfits[i].list;
        if (ends_an_entry && ImGui::SmallButton(fmt::format("Discard##{}", i).c_str())) {
            discarded = misfits[i];
        }
    }
    if (misfits.size() > most_listed) {
        ImGui::TextDisabled("and %d more", static_cast<int>(misfits.size() - most_listed));
    }
    ImGui::EndChild();
    if (discarded) {
        editor.edit("Discard an edit", [&](DescriptionWriter& writer) { writer.discard(*discarded); });
    }
}

} // namespace

void file_panel(Workspace& space) {
    const Document& document = space.editor.document;
    const Path& path = document.source().paths[0];
    const std::size_t others = document.source().paths.size() - 1;
    note(space.pictures, IM_COL32_WHITE,
         message(last_name(path), others > 0 ? " and " + counted(others, "other") : ""));
    ImGui::TextDisabled("%s, %s", counted(document.sheet().frames().size(), "frame").c_str(),
                        counted(document.sheet().clips().size(), "clip").c_str());
    if (button("Save", message("Writes ", document.description_path().filename(), ". The art itself is never changed."),
               document.unsaved(), 3)) {
        save(space);
    }
    ImGui::SameLine();
    history_button(space, "Undo", History::Way::back);
    ImGui::SameLine();
    history_button(space, "Redo", History::Way::forward);
    space.editor.catch_up();
    list_misfits(space.editor);
    const std::vector<std::string>& warnings = document.sheet().warnings();
    if (!warnings.empty() && section(fmt::format("{}###warnings", counted(warnings.size(), "warning")).c_str())) {
        const std::string folder = message(path.parent_path() / "");
        // It scrolls, since a long list would bury the clips.
        ImGui::BeginChild("warnings", {0, ems(warnings.size() > 1 ? 7 : 4.6F)});
        for (const std::string& warning : warnings) {
            note(space.pictures, warning_color, warning.substr(warning.starts_with(folder) ? folder.size() : 0));
        }
        ImGui::EndChild();
    }
}

} // namespace flipbook::app
