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

// A sprite is read as four groups of four words.
constexpr int id_and_origin_words = 0;
constexpr int playback_words = 4;
constexpr int placement_words = 8;
constexpr int appearance_words = 12;
static_assert(sizeof(Sprite) == 64 && offsetof(Sprite, playback) == 8 && offsetof(Sprite, position) == 32 &&
              offsetof(Sprite, scale) == 40 && offsetof(Sprite, rotation) == 48 && offsetof(Sprite, tint) == 52 &&
              offsetof(Sprite, flash) == 56 && offsetof(Sprite, layer) == 60 && offsetof(Sprite, blend) == 62 &&
              offsetof(Sprite, visible) == 63);

/// The fields of each lane's `SheetEntry`.
template <class SpriteOf>
HWY_INLINE FourFields load_sheets(std::span<const SheetEntry> slots, const SpriteOf& sprite_of) {
    return load_fields([&](int lane) { return &slots[Access::slot(sprite_of(lane)->sheet) & (slots.size() - 1)]; }, 0);
}

struct Culled {
    /// The id is live and the numbers are finite.
    LaneMask sound;
    LaneMask kept;
};

/// How far each point is outside what can be seen, at the least.
HWY_INLINE Floats distance_outside(const View& view, Floats x, Floats y) {
    return hn::Max(hn::Max(floats(view.world_min.x) - x, x - floats(view.world_max.x)),
                   hn::Max(floats(view.world_min.y) - y, y - floats(view.world_max.y)));
}

HWY_INLINE Floats distance_outside(const Space& space, Floats x, Floats y, Floats z) {
    Floats outside = floats(0);
    for (const Space::Plane& plane : space.planes) {
        outside = hn::Max(outside, dot_lanes(plane.normal, x, y, z) + floats(plane.offset));
    }
    return outside;
}

/// Keeps the sprites that are `outside` the view by no more than the circle round them reaches.
HWY_INLINE Culled cull_lanes(Floats outside, Floats margin, Floats z, Ints serials, const FourFields& sheet,
                             const FourFields& placement, const FourFields& appearance) {
    const Ints magnitude = ints(0x7FFFFFFF);
    // The bits of a float's magnitude rise with it, and those of infinity and NaN are the highest.
    const Ints scale = hn::Max(placement.c & magnitude, placement.d & magnitude);
    const Ints largest =
        hn::Max(hn::Max(hn::Max(placement.a & magnitude, placement.b & magnitude), scale),
                hn::Max(hn::Max(appearance.a & magnitude, sheet.b & magnitude), as_ints(z) & magnitude));
    const LaneMask sound = hn::And(largest < ints(0x7F800000), serials == sheet.a);
    const Floats radius = (as_floats(sheet.b) + margin) * as_floats(scale);
    const Ints opacity_and_visible = hn::Min(shifted_down<24>(appearance.b), shifted_down<24>(appearance.d));
    return {sound, hn::And(hn::And(sound, lanes_where(outside <= radius)), opacity_and_visible > ints(0))};
}

HWY_INLINE Ints layers_of(const FourFields& appearance) {
    return hn::ShiftRight<16>(hn::ShiftLeft<16>(appearance.d));
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
