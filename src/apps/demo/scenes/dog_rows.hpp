#pragma once

#include "apps/demo/scenes/row_clips.hpp"
#include "apps/shell/open_sheet.hpp"

#include <algorithm>
#include <array>

namespace flipbook::app {

/// Which clips of a sheet, ours or anyone's, stand for the dog's three rows.
struct DogRows {
    enum Row { idle, barking, walking };

    explicit DogRows(const Sheet& sheet)
        : faces(sheet.grid().cell_width == dog_layout.grid.cell_width &&
                        sheet.grid().cell_height == dog_layout.grid.cell_height
                    ? -1
                    : 1) {
        const std::array<std::array<const char*, 3>, 3> names{
            {{"idle", "stand", "sit"}, {"bark", "barking", "jump"}, {"walk", "walking", "run"}}};
        const int rows = static_cast<int>(clips_before_whole_grid(sheet));
        for (int row = 0; row < 3; ++row) {
            std::optional<int> found;
            for (const char* name : names[row]) {
                found = found ? found : sheet.find_clip(name);
            }
            clips[row] = found.value_or(std::min(row, rows - 1));
        }
    }

    std::array<int, 3> clips{};
    /// The dog's layout faces left; other art mostly faces right.
    float faces;
};

/// The pixels a second that keep the paws from sliding, at scale 1.
constexpr float dog_pace = 81;
/// Dogs that do not walk still creep in the stress test, so that every position changes.
constexpr float dog_drift = 8;

} // namespace flipbook::app
