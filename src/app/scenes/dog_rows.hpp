#pragma once

#include <flipbook/sheet.hpp>

#include <algorithm>
#include <array>

namespace flipbook::app {

/// Which clips of a sheet, ours or anyone's, stand for the dog's three rows.
struct DogRows {
    enum Row { idle, barking, walking };

    explicit DogRows(const Sheet& sheet) : faces(sheet.grid().columns > 0 ? -1 : 1) {
        const std::array<std::array<const char*, 3>, 3> names{
            {{"idle", "stand", "sit"}, {"bark", "barking", "jump"}, {"walk", "walking", "run"}}};
        // A grid's clip of all its rows is not one of them.
        const int count = static_cast<int>(sheet.clips().size());
        const int rows =
            count == sheet.grid().rows + 1 && sheet.clips().back().name == "default" ? std::max(count - 1, 1) : count;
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
