#include "apps/editor/window/commands.hpp"
#include "apps/editor/window/widgets.hpp"
#include "apps/editor/window/workspace.hpp"

namespace flipbook::app {
namespace {

void offer_guesses(Editor& editor, const WholeImage& image) {
    const bool is_a_guess = editor.document.grid_is_a_guess();
    note(is_a_guess ? warning_color : ImGui::GetColorU32(ImGuiCol_TextDisabled),
         !is_a_guess                          ? "Grids that may fit:"
         : editor.sheet().frames().size() > 1 ? "The grid is a guess. Try the others:"
                                              : "No grid was found. Try Find frames.");
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (const Grid& guess : image.guesses) {
        const bool is_plain = guess == Grid{guess.cell_width, guess.cell_height};
        const std::string label =
            fmt::format("{}×{}{}", guess.cell_width, guess.cell_height, is_plain ? "" : " spaced");
        if (&guess != image.guesses.data() &&
            ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label.c_str()).x + ems(1.5F) < right) {
            ImGui::SameLine();
        }
        ImGui::PushID(&guess);
        ImGui::PushStyleColor(ImGuiCol_Text, is_in_use(editor, guess) ? accent_color : IM_COL32_WHITE);
        const bool chosen = button(label.c_str(), message("Cells of ", spelled(guess), " (G)"));
        ImGui::PopStyleColor();
        ImGui::PopID();
        if (chosen) {
            set_grid(editor, guess);
        }
    }
}

void edit_grid(Editor& editor, Grid grid) {
    const auto edit = [](const char* caption, int& across, int& down, int least) {
        std::array values{across, down};
        const bool changed =
            ImGui::InputInt2(field(caption).c_str(), values.data()) && std::min(values[0], values[1]) >= least;
        hint("Across, and down");
        across = changed ? values[0] : across;
        down = changed ? values[1] : down;
        return changed;
    };
    int margin_y = grid.margin_y.value_or(grid.margin);
    int spacing_y = grid.spacing_y.value_or(grid.spacing);
    bool by_cell = edit("Cell size", grid.cell_width, grid.cell_height, 1);
    const bool by_count = edit("Cells", grid.columns, grid.rows, 1);
    by_cell |= edit("Margin", grid.margin, margin_y, 0);
    by_cell |= edit("Spacing", grid.spacing, spacing_y, 0);
    grid.margin_y = margin_y != grid.margin ? std::optional(margin_y) : std::nullopt;
    grid.spacing_y = spacing_y != grid.spacing ? std::optional(spacing_y) : std::nullopt;
    if (by_cell) {
        grid.columns = grid.rows = 0;
    } else {
        grid.cell_width = grid.cell_height = 0;
    }
    if (by_cell || by_count) {
        set_grid(editor, grid);
    }
}

void edit_rects(Workspace& space) {
    Editor& editor = space.editor;
    if (editor.picked_frames.size() == 1) {
        const Rect rect = editor.document.draft().rects()[editor.picked_frames[0]];
        std::array values{rect.x, rect.y, rect.width, rect.height};
        ImGui::SetNextItemWidth(-1);
        if (ImGui::InputInt4("##rect", values.data())) {
            place_rect(editor, editor.picked_frames[0], {values[0], values[1], values[2], values[3]});
        }
        hint("The picked frame's x, y, width and height");
    }
    const std::size_t picked = editor.picked_frames.size();
    if (button("Split", "Where the picked frame's ink is thinnest. X splits at the cursor", picked == 1, 3)) {
        split_rect(editor, editor.picked_frames[0]);
    }
    ImGui::SameLine();
    if (button("Join", "One frame round those that are picked (J)", picked > 1, 3)) {
        join_rects(editor);
    }
    ImGui::SameLine();
    if (button("Delete", "The picked frames leave the sheet and its clips", picked > 0, 3)) {
        remove_rects(editor);
    }
}

void offer_ink(Workspace& space) {
    if (button("Find frames", "For a sheet with no grid: a frame for each figure, and a clip for each row (I)", true,
               2)) {
        find_frames_and_tell(space);
    }
    ImGui::SameLine();
    if (const std::optional<Color> key = space.editor.document.draft().cut.color_key) {
        if (button(fmt::format("Keep #{:02x}{:02x}{:02x}###key", key->r, key->g, key->b).c_str(),
                   "Stop keying out this colour", true, 2)) {
            set_color_key(space.editor, std::nullopt);
        }
    } else if (button("Key out colour###key", "Make the background, or a colour that you click, transparent (K)", true,
                      2)) {
        key_out_a_color(space);
    }
    if (!space.editor.document.draft().cut.rects.empty()) {
        int distance = space.join_distance.value_or(-1);
        if (ImGui::SliderInt(field("Join within").c_str(), &distance, -1, 40,
                             distance < 0    ? "automatic"
                             : distance == 1 ? "%d pixel"
                                             : "%d pixels")) {
            space.join_distance = distance < 0 ? std::nullopt : std::optional(distance);
        }
        if (ImGui::IsItemDeactivatedAfterEdit()) {
            find_frames_and_tell(space);
        }
        hint("Finds the frames again. Pieces of ink this near are one figure");
    }
}

} // namespace

void layers_panel(Workspace& space) {
    const std::vector<ArtLayer> layers = space.editor.sheet().layers();
    if (layers.size() < 2 || !section("Layers")) {
        return;
    }
    constexpr float most_rows = 7;
    ImGui::BeginChild("layers",
                      {0, ImGui::GetFrameHeightWithSpacing() * std::min(static_cast<float>(layers.size()), most_rows)});
    // The top one first, as Aseprite lists them.
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
        ImGui::PushID(static_cast<int>(layer - layers.rbegin()));
        if (bool is_drawn = layer->is_drawn; ImGui::Checkbox("##drawn", &is_drawn)) {
            show_layer(space.editor, layer->name, is_drawn);
        }
        ImGui::PopID();
        ImGui::SameLine();
        note(space.pictures, IM_COL32_WHITE, printable(layer->name));
    }
    ImGui::EndChild();
}

void cut_panel(Workspace& space) {
    Editor& editor = space.editor;
    const auto image = editor.document.draft().image;
    if ((!image && editor.sheet().grid().rows == 0) || !section("Frames")) {
        return;
    }
    if (image) {
        offer_ink(space);
        if (space.tool == Workspace::Tool::cut || !editor.document.draft().cut.rects.empty()) {
            edit_rects(space);
        }
        offer_guesses(editor, *image);
    }
    if (const Grid grid = editor.sheet().grid(); editor.document.draft().cut.rects.empty()) {
        const Size frame = editor.sheet().frames()[0].size;
        edit_grid(editor, grid.rows > 0 ? grid : Grid{frame.width, frame.height, 1, 1});
    }
}

} // namespace flipbook::app
