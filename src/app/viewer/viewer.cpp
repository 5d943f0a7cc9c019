#include "app/viewer/viewer.hpp"

#include <imgui.h>

namespace flipbook::app {
namespace {

void begin_pane(const char* name, float left, float width, ImU32 color, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

constexpr ImU32 side_color = IM_COL32(28, 31, 38, 255);
constexpr ImU32 middle_color = IM_COL32(20, 22, 27, 255);

void invite() {
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() / 2 - ImGui::GetTextLineHeightWithSpacing());
    const auto centre = [](const char* text) {
        ImGui::SetCursorPosX((ImGui::GetWindowWidth() - ImGui::CalcTextSize(text).x) / 2);
        return text;
    };
    ImGui::TextUnformatted(centre("Drop a sheet here"));
    ImGui::TextDisabled("%s", centre("An image, an animation, an atlas, an editor's file, a folder or a ZIP"));
}

} // namespace

Viewer::Viewer(Loader loader, std::optional<Document> document)
    : loader_(std::move(loader)), open_(document ? std::make_unique<Open>(loader_, std::move(*document)) : nullptr) {}

std::string Viewer::title() const {
    if (!open_) {
        return "flipbook: view";
    }
    return message("flipbook: ", open_->document.source().paths[0], open_->document.touched() ? " (edited)" : "",
                   error().empty() ? "" : " (error)");
}

void Viewer::leave(std::function<void()> then) {
    if (open_ && open_->document.touched()) {
        after_confirming_ = std::move(then);
    } else {
        then();
    }
}

void Viewer::ask_to_quit() {
    leave([this] { done_ = true; });
}

void Viewer::drop(std::vector<Path> paths) {
    leave([this, paths = std::move(paths)] {
        try {
            open_ = std::make_unique<Open>(loader_, Document({paths}));
            error_.clear();
            look_.zoom = 0;
            look_.pan = {};
        } catch (const Error& error) {
            error_ = error.what();
        }
    });
}

void Viewer::handle(const Input& input) {
    if (input.pressed(GLFW_KEY_ESCAPE)) {
        if (!std::exchange(after_confirming_, {})) {
            ask_to_quit();
        }
    }
    if (!open_ || after_confirming_) {
        return;
    }
    Player& player = open_->player;
    const auto change = [&](int less, int more) { return input.typed(more) ? 1 : input.typed(less) ? -1 : 0; };
    if (input.pressed(GLFW_KEY_S) && (input.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) {
        open_->document.save();
    } else if (input.pressed(GLFW_KEY_SPACE)) {
        player.toggle_pause();
    } else if (const int step = change(GLFW_KEY_LEFT, GLFW_KEY_RIGHT)) {
        player.step(step > 0);
    } else if (const int clips = change(GLFW_KEY_UP, GLFW_KEY_DOWN)) {
        player.select(player.clip() + clips);
    } else if (const int cells = change(GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET)) {
        Grid grid = open_->document.sheet().grid();
        const bool by_rectangles = grid.rows == 0 && open_->document.sheet().frames().size() > 1;
        int& count = (input.modifiers & GLFW_MOD_SHIFT) != 0 ? grid.rows : grid.columns;
        count = std::max(std::max(count, 1) + cells, 1);
        if (!by_rectangles) {
            grid.cell_width = grid.cell_height = 0;
            open_->document.set_grid(grid);
        }
    } else if (input.pressed(GLFW_KEY_F)) {
        look_.zoom = 0;
        look_.pan = {};
    }
    look_.mirror ^= input.pressed(GLFW_KEY_M);
    look_.onion_skin ^= input.pressed(GLFW_KEY_O);
}

void Viewer::catch_up() {
    if (std::exchange(open_->revision, open_->document.revision()) == open_->document.revision()) {
        return;
    }
    try {
        open_->pictures.replace(open_->document.sheet());
        open_->player.adopt(open_->document.sheet());
        error_.clear();
    } catch (const Error& error) {
        error_ = error.what();
    }
}

void Viewer::confirm_leaving() {
    if (after_confirming_ && !ImGui::IsPopupOpen("Unsaved edits")) {
        ImGui::OpenPopup("Unsaved edits");
    }
    ImGui::SetNextWindowPos(Vec2(ImGui::GetIO().DisplaySize) * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal("Unsaved edits", nullptr,
                                ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    ImGui::TextUnformatted("Save the description first?");
    const bool save = ImGui::Button("Save");
    ImGui::SameLine();
    const bool discard = ImGui::Button("Discard");
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || save || discard || !after_confirming_) {
        ImGui::CloseCurrentPopup();
        if (save) {
            open_->document.save();
        }
        const auto then = std::exchange(after_confirming_, {});
        if (then && (discard || (save && !open_->document.touched()))) {
            then();
        }
    }
    ImGui::EndPopup();
}

void Viewer::show_middle() {
    const float height = ImGui::GetContentRegionAvail().y;
    ImGui::BeginChild("clip", {0, std::max(height * 0.66F - ImGui::GetFrameHeightWithSpacing(), 1.0F)}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    open_->pictures.show_clip(open_->player, look_);
    ImGui::EndChild();
    transport_bar(open_->player);
    open_->pictures.show_sheet(open_->player, look_);
}

void Viewer::lay_out() {
    const float width = ImGui::GetIO().DisplaySize.x;
    const float side = open_ ? ImGui::GetFontSize() * 18 : 0;
    const float right = width >= side * 3.6F ? side : 0;
    begin_pane("middle", side, std::max(width - side - right, 1.0F), middle_color,
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (!error().empty()) {
        error_banner(error());
    }
    open_ ? show_middle() : invite();
    ImGui::End();
    if (!open_) {
        return;
    }
    begin_pane("left", 0, side, side_color);
    file_panel(open_->document);
    clips_panel(open_->player);
    grid_panel(open_->document);
    clip_editor(open_->document, open_->player);
    if (right > 0) {
        ImGui::End();
        begin_pane("right", width - right, right, side_color);
    }
    look_panel(look_);
    code_panel(open_->document, open_->player);
    keys_panel();
    ImGui::End();
}

void Viewer::frame(Time elapsed) {
    // First, since it may close the sheet whose pictures the panes would queue.
    confirm_leaving();
    if (open_) {
        catch_up();
        open_->player.advance(elapsed);
    }
    lay_out();
}

} // namespace flipbook::app
