#pragma once

#include "apps/editor/model/draft.hpp"

namespace flipbook::app {

/// Where each frame is shown: as in a plain image, or else trimmed and in rows, with a gap before each of the art's
/// clips.
struct SheetLayout {
    SheetLayout() = default;
    explicit SheetLayout(const Draft& draft);

    /// The smallest one there.
    [[nodiscard]] std::optional<int> frame_at(Vec2 point) const;
    /// In reading order.
    [[nodiscard]] std::vector<int> frames_touching(Rect area) const;

    std::vector<Rect> rects;
    Size size{};
};

} // namespace flipbook::app
