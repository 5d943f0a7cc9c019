#pragma once

#include "game.hpp"

namespace flipbook::bench {

// What real games do to their sprites. All are sorted by y, and `share` is how much of the world is in view.

enum class Keeper { crowd, array };

/// In each frame, 2% × `pace` change their clip, and 1% × `pace` die and are born elsewhere.
LoadMaker battle(Keeper keeper, std::size_t count, double share, double pace = 1);
/// All are in view, and one walks.
LoadMaker hero(std::size_t count);
/// Nothing changes. 1% is in view, and with a minimap, all are drawn again.
LoadMaker still_world(std::size_t count, bool has_minimap);

struct Marching {
    /// The first so many walk.
    std::size_t walkers = 0;
    /// Their positions are handed over in so many calls,
    std::size_t calls = 1;
    /// once in so many frames.
    int period = 1;
    int cameras = 1;
    /// The walkers are in a crowd of their own.
    bool apart = false;
};
/// 1% is in view, and the camera pans.
LoadMaker march(std::size_t count, const Marching& how);

enum class Oddity { none, far_towns, parked, long_sprite, long_sprite_removed };
/// 1% is in view, under a shader with a margin. In each frame the camera jumps.
LoadMaker tour(std::size_t count, Oddity oddity = Oddity::none);
/// 1% is in view. In each frame a sheet that one far sprite shows is released.
LoadMaker unloading(std::size_t count);
/// 1% is in view, and the world gains a hundredth of `count` in each frame.
LoadMaker growing(std::size_t count, bool reserves);
/// An array with 1% in view, whose sheet may also hold a large backdrop.
LoadMaker scenery(std::size_t count, bool has_backdrop);

/// So many draws of 20 sprites, with the options that a game would change between them.
LoadMaker small_draws(Keeper keeper, std::size_t count);
/// So many outlined and wrapped labels, all new in each frame.
LoadMaker labels(std::size_t count);
/// So many sheets of up to 2 MiB are uploaded, and in each frame one is swapped. Nothing is drawn.
LoadMaker swapping_art(std::size_t count);

} // namespace flipbook::bench
