#pragma once

#include "base/list_nodes.hpp"
#include "sheet/art_cell.hpp"

namespace flipbook::detail {

/// While it lives, something is laid out in a list, piece by piece, down its own y.
///
/// A draw with `YAxis::up` mirrors each sprite about its own pivot, but the pieces must be mirrored as a whole. So they
/// are laid out for a mirrored sprite, and each is mirrored back at the end.
class Pieces {
public:
    /// For pieces that show the art of `given`, which may be one of the list's own sprites.
    Pieces(SpriteList& list, const Sprite& given)
        : like(upright_in(list.y_axis(), given)), list_(list), first_(list.size()) {
        Access::nodes(list).has_layout = true;
    }
    Pieces(SpriteList& list, const Sprite& given, const std::shared_ptr<ArtCell>& art) : Pieces(list, given) {
        Access::nodes(list).keep(art);
        like.sheet = art->id();
    }
    Pieces(const Pieces&) = delete;
    Pieces& operator=(const Pieces&) = delete;
    ~Pieces() {
        for (std::size_t i = first_; list_.y_axis() == YAxis::up && i < list_.size(); ++i) {
            list_.sprites()[i].scale.y *= -1;
        }
    }

    /// What each piece is a copy of.
    Sprite like;

private:
    SpriteList& list_;
    std::size_t first_;
};

/// What shapes are drawn with.
const std::shared_ptr<ArtCell>& white_pixel();

} // namespace flipbook::detail
