#pragma once

#include <flipbook/geometry.hpp>

#include <map>
#include <optional>
#include <set>

namespace flipbook::detail {

/// Places rectangles side by side on shelves of similar height, and takes them back.
class ShelfPacker {
public:
    /// A loose fit may waste most of a shelf's height.
    enum class Fit { snug, loose };

    explicit ShelfPacker(Rect room);

    [[nodiscard]] std::optional<Rect> insert(Size wanted, Fit fit);
    /// `taken` must have come from `insert`. Returns the height of its shelf.
    int remove(Rect taken);
    /// Undoes a `remove`.
    void take(Rect rect, int shelf_height);

private:
    /// A free part of a shelf.
    struct Gap {
        int height, width, y, x;
        auto operator<=>(const Gap&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
    };
    struct Shelf {
        int height = 0;
        std::map<int, int> gap_widths;
    };

    [[nodiscard]] std::optional<Gap> find_gap(Size wanted, int tallest) const;
    void add_gap(Gap gap);
    void drop_gap(Gap gap);
    void add_band(int y, int height);
    void drop_band(int y, int height);
    void close_shelf(int y, int height);

    Rect room_;
    std::map<int, Shelf> shelves_;
    std::set<Gap> gaps_;
    /// The rows that no shelf has: from y to height, and as pairs of height and y.
    std::map<int, int> bands_;
    std::set<std::pair<int, int>> bands_by_height_;
};

} // namespace flipbook::detail
