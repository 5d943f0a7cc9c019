#include "apps/editor/window/sheet_layout.hpp"

#include "apps/editor/cutting/rects.hpp"

#include <cmath>

namespace flipbook::app {

SheetLayout::SheetLayout(const Draft& draft) : rects(draft.rects()) {
    if (draft.image) {
        size = draft.image->pixels.size;
        return;
    }
    const std::vector<Frame>& frames = draft.art.frames();
    std::vector<bool> starts_a_clip(frames.size());
    for (const Clip& clip : draft.art.clips()) {
        starts_a_clip[clip.frames[0]] = clip.frames.size() > 1 || starts_a_clip[clip.frames[0]];
    }
    // Only the ink, or small figures on a large canvas would be specks.
    const auto shown_size = [](const Frame& frame) {
        return is_empty(frame.trim) ? Size{std::min(frame.size.width, 16), std::min(frame.size.height, 16)}
                                    : size_of(frame.trim);
    };
    double covered = 0;
    for (const Frame& frame : frames) {
        covered += static_cast<double>(area(shown_size(frame)));
    }
    // The pane is about three times as wide as it is high, and many short rows would waste that.
    const int gap = std::max(static_cast<int>(std::sqrt(covered / static_cast<double>(frames.size())) / 12), 1);
    const int widest = static_cast<int>(std::sqrt(covered * 6));
    Rect row{};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto [width, height] = shown_size(frames[i]);
        if (row.width > 0 && row.width + width > (starts_a_clip[i] ? widest * 2 / 3 : widest)) {
            row = {0, bottom_of(row) + gap, 0, 0};
        }
        row.width += row.width > 0 && starts_a_clip[i] ? 4 * gap : 0;
        rects.push_back({row.width, row.y, width, height});
        row = {0, row.y, row.width + width + gap, std::max(row.height, height)};
        size = {std::max(size.width, row.width - gap), bottom_of(row)};
    }
}

std::optional<int> SheetLayout::frame_at(Vec2 point) const {
    std::optional<int> found;
    for (int i = 0; i < std::ssize(rects); ++i) {
        if (contains(rects[i], point) && (!found || area(size_of(rects[i])) < area(size_of(rects[*found])))) {
            found = i;
        }
    }
    return found;
}

std::vector<int> SheetLayout::frames_touching(Rect area) const {
    std::vector<int> frames;
    std::vector<Rect> touched;
    for (int i = 0; i < std::ssize(rects); ++i) {
        if (!is_empty(intersection(rects[i], area))) {
            frames.push_back(i);
            touched.push_back(rects[i]);
        }
    }
    std::vector<int> ordered;
    for (const std::vector<int>& row : in_rows(touched)) {
        std::transform(row.begin(), row.end(), std::back_inserter(ordered), [&](int index) { return frames[index]; });
    }
    return ordered;
}

} // namespace flipbook::app
