#pragma once

#include <flipbook/sprite_list.hpp>

#include <optional>
#include <string>

namespace flipbook {

struct NineSliceOptions {
    int frame = 0;
    /// The box of that frame to take, such as an Aseprite slice. If empty: the whole frame, unless only a box has
    /// borders.
    std::string box{};
    /// In place of those that the file gives.
    std::optional<Borders> borders{};
    /// The edges and the middle repeat, and are not stretched.
    bool tiled = false;
};

/// A picture that takes any size, and keeps its corners as they are.
class FLIPBOOK_API NineSlice {
public:
    /// Throws if there are no borders, or they leave no middle.
    explicit NineSlice(const Sheet& source, const NineSliceOptions& options = {});

    [[nodiscard]] const Sheet& sheet() const { return pieces_; }
    [[nodiscard]] Borders borders() const { return borders_; }
    /// `anchor` is the point that sits on the sprite's position, as a fraction of the size. Borders that do not fit
    /// are squeezed.
    void add(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor = {}) const;

private:
    Borders borders_;
    Sheet pieces_;
    bool tiled_;
};

} // namespace flipbook
