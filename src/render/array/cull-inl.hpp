// Highway includes this once for each instruction set.
#if defined(FLIPBOOK_CULL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLIPBOOK_CULL_INL
#undef FLIPBOOK_CULL_INL
#else
#define FLIPBOOK_CULL_INL
#endif

#include "render/draw_job.hpp"
#include "render/keys-inl.hpp"

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

// A sprite is read as four groups of four fields, and its `SheetEntry` as one. Floats are held as their bits.
struct IdLanes {
    static constexpr std::size_t offset = 0;
    Ints slot, serial, origin_low, origin_high;
};
struct PlaybackLanes {
    static constexpr std::size_t offset = 16;
    Ints speed, clip_and_id, frame_range, repeat_and_flags;
};
struct PlacementLanes {
    static constexpr std::size_t offset = offsetof(Sprite, position);
    Ints x, y, scale_x, scale_y;
};
struct AppearanceLanes {
    static constexpr std::size_t offset = offsetof(Sprite, rotation);
    Ints rotation, tint, flash, layer_blend_visible;
};
struct SheetLanes {
    static constexpr std::size_t offset = 0;
    Ints serial, radius, first_clip, clip_count;
};

struct ClipBoundsLanes {
    static constexpr std::size_t offset = 0;
    Ints id, first_radius, radius_count, unused;
};

static_assert(sizeof(Sprite) == 64 && offsetof(Sprite, playback) == 8 && offsetof(Sprite, position) == 32 &&
              offsetof(Sprite, scale) == 40 && offsetof(Sprite, rotation) == 48 && offsetof(Sprite, tint) == 52 &&
              offsetof(Sprite, flash) == 56 && offsetof(Sprite, layer) == 60 && offsetof(Sprite, blend) == 62 &&
              offsetof(Sprite, visible) == 63);

/// The fields of each lane's `SheetEntry`.
template <class SpriteOf>
HWY_INLINE SheetLanes load_sheets(std::span<const SheetEntry> slots, const SpriteOf& sprite_of) {
    return load_fields<SheetLanes>(
        [&](int lane) { return &slots[Access::slot(sprite_of(lane)->sheet) & (slots.size() - 1)]; });
}

HWY_INLINE LaneMask is_held(Ints repeat_and_flags) {
    return hn::TestBit(repeat_and_flags, ints(PlaybackState::held << 24));
}

/// As `UploadedSheet::radius_of`. It is the whole sheet's where the playback is from before a change to that.
template <class SpriteOf>
HWY_INLINE Floats playback_radii(const SheetStore& sheets, const SheetLanes& sheet, const SpriteOf& sprite_of) {
    const auto playback = load_fields<PlaybackLanes>(sprite_of);
    const LaneMask held = is_held(playback.repeat_and_flags);
    const Ints clip = low_halves(playback.clip_and_id);
    LaneArray rows;
    rows.set(sheet.first_clip + hn::IfThenElse(held, sheet.clip_count, hn::Min(clip, sheet.clip_count)));
    const auto bounds = load_fields<ClipBoundsLanes>(
        [&](int lane) { return &sheets.clip_bounds()[static_cast<std::uint32_t>(rows[lane])]; });
    const Ints id_low = high_halves(playback.clip_and_id);
    const Ints place = hn::IfThenElseZero(held, playback.frame_range);
    const LaneMask is_same =
        hn::Or(id_low == ints(0), (id_low | (playback.repeat_and_flags & ints(0xFF0000))) == bounds.id);
    const LaneMask is_there =
        hn::And(hn::Or(held, clip < sheet.clip_count), hn::And(place > ints(-1), place < bounds.radius_count));
    const Ints row = hn::IfThenElseZero(hn::And(is_same, is_there), bounds.first_radius + place);
    return as_floats(
        hn::IfThenElse(row == ints(0), sheet.radius, hn::GatherIndex(IntTag(), words_of(sheets.radii().data()), row)));
}

struct Culled {
    /// The id is live and the numbers are finite.
    LaneMask sound;
    LaneMask kept;
    /// The larger of the two, without a sign.
    Floats scale;
};

/// How far each point is outside what can be seen, at the least.
HWY_INLINE Floats distance_outside(Vec2 low, Vec2 high, Floats x, Floats y) {
    return hn::Max(hn::Max(floats(low.x) - x, x - floats(high.x)), hn::Max(floats(low.y) - y, y - floats(high.y)));
}

HWY_INLINE Floats distance_outside(const Space& space, Floats x, Floats y, Floats z) {
    Floats outside = floats(0);
    for (const Space::Plane& plane : space.planes) {
        outside = hn::Max(outside, dot_lanes(plane.normal, x, y, z) + floats(plane.offset));
    }
    return outside;
}

/// Keeps the sprites that are `outside` the view by no more than the circle round them reaches.
HWY_INLINE Culled cull_lanes(Floats outside, Floats margin, Floats z, Ints serials, const SheetLanes& sheet,
                             const PlacementLanes& placement, const AppearanceLanes& appearance) {
    const Ints magnitude = ints(0x7FFFFFFF);
    // The bits of a float's magnitude rise with it, and those of infinity and NaN are the highest.
    const Ints scale = hn::Max(placement.scale_x & magnitude, placement.scale_y & magnitude);
    const Ints largest =
        hn::Max(hn::Max(hn::Max(placement.x & magnitude, placement.y & magnitude), scale),
                hn::Max(hn::Max(appearance.rotation & magnitude, sheet.radius & magnitude), as_ints(z) & magnitude));
    const LaneMask sound = hn::And(largest < ints(0x7F800000), serials == sheet.serial);
    const Floats radius = (as_floats(sheet.radius) + margin) * as_floats(scale);
    const Ints opacity_and_visible =
        hn::Min(shifted_down<24>(appearance.tint), shifted_down<24>(appearance.layer_blend_visible));
    return {sound, hn::And(hn::And(sound, lanes_where(outside <= radius)), opacity_and_visible > ints(0)),
            as_floats(scale)};
}

HWY_INLINE Ints layers_of(const AppearanceLanes& appearance) {
    return hn::ShiftRight<16>(hn::ShiftLeft<16>(appearance.layer_blend_visible));
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
