#pragma once

#include <flipbook/art.hpp>
#include <flipbook/sprite_list.hpp>

#include <span>
#include <string>

namespace flipbook {

/// Something that a character wears or holds.
struct DollPart {
    /// The part's own frames and clips.
    Art art;
    /// The part's pivot goes on the middle of the body's box of this name, and the part is left out of frames that
    /// have none. If no frame has it, that is an error. If it is empty, the pivot goes on the body's.
    std::string attachment{};
    /// Whether it is drawn before the body.
    bool behind = false;
    /// Multiplies the body's tint.
    Color tint{255, 255, 255, 255};
    /// The part's own colour swaps.
    PaletteId palette{};
    /// What it plays while its sheet has no clip with the name of the body's.
    Playback playback{};
};

/// Adds a body and its parts, which turn, mirror, flash and sort as one. A part shows the same place of the clip of
/// the same name, so the body's timing rules them all. `extras` are the body's. The parts share their `sort_y` and
/// `data`, and are cropped along the same lines.
FLIPBOOK_API void add_doll(SpriteList& list, const Sprite& body, const Sheet& sheet, std::span<const DollPart> parts,
                           Time now, const SpriteExtras& extras = {});

} // namespace flipbook
