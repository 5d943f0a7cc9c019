#pragma once

#include <flipbook/geometry.hpp>

#include <map>
#include <optional>
#include <set>

namespace flipbook::detail {

/// Places rectangles side by side on shelves of similar height, and takes them back.
class ShelfPacker {
public:
    explicit ShelfPacker(Size size) : size_(size) {}

    [[nodiscard]] std::optional<Rect> insert(Size wanted);
    /// `taken` must have come from `insert`.
    void remove(Rect taken);
    [[nodiscard]] Size size() const { return size_; }

private:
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

    Size size_;
    int top_ = 0;
    std::map<int, Shelf> shelves_;
    std::set<Gap> gaps_;
};

} // namespace flipbook::detail
