#pragma once

#include <flipbook/sprite_list.hpp>

#include <optional>
#include <string>

namespace flipbook {

namespace detail {
struct PanelData;
template <class Data> class Reloadable;
} // namespace detail

/// Which picture a panel is made of, and how.
struct NineSliceOptions {
    /// The index of a frame of the source.
    int frame = 0;
    /// The box of that frame to take, such as an Aseprite slice. If empty: the whole frame, unless only a box has
    /// borders.
    std::string box{};
    /// In place of those that the file gives.
    std::optional<Borders> borders{};
    /// The edges and the middle repeat, and are not stretched.
    bool tiled = false;
};

/// A picture that takes any size, and keeps its corners as they are. It frees and reloads as `Art` does.
class FLIPBOOK_API NineSlice {
public:
    /// Throws if there are no borders, or they leave no middle.
    explicit NineSlice(const Sheet& source, const NineSliceOptions& options = {});

    /// The nine pieces.
    [[nodiscard]] const Sheet& sheet() const;
    /// For keeping what is written on the panel clear of its edges.
    [[nodiscard]] Borders borders() const;
    /// `anchor` is the point that sits on the sprite's position, as a fraction of the size. Borders that do not fit
    /// are squeezed.
    void add(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor = {}) const;

    // Declared so that a move copies too, and leaves no empty panel behind.
    NineSlice(const NineSlice&) = default;
    NineSlice& operator=(const NineSlice&) = default;

private:
    std::shared_ptr<detail::Reloadable<detail::PanelData>> cell_;
};

} // namespace flipbook
