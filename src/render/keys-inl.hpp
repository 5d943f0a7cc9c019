// Highway includes this once for each instruction set.
#if defined(FLIPBOOK_KEYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLIPBOOK_KEYS_INL
#undef FLIPBOOK_KEYS_INL
#else
#define FLIPBOOK_KEYS_INL
#endif

#include "render/lanes-inl.hpp"
#include "render/sorter.hpp"
#include "render/view.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

/// The lowest and highest values in the lanes that were kept.
struct LaneRange {
    Ints lowest;
    Ints highest;

    // Written out, because GCC compiles an implicit constructor for the baseline instruction set.
    HWY_INLINE LaneRange() : lowest(ints(KeyRange{}.lowest)), highest(ints(KeyRange{}.highest)) {}

    HWY_INLINE void include(LaneMask kept, Ints values) {
        lowest = hn::IfThenElse(kept, hn::Min(lowest, values), lowest);
        highest = hn::IfThenElse(kept, hn::Max(highest, values), highest);
    }
    [[nodiscard]] HWY_INLINE KeyRange merged() const {
        return {hn::GetLane(hn::MinOfLanes(IntTag(), lowest)), hn::GetLane(hn::MaxOfLanes(IntTag(), highest))};
    }
};

/// As `dot`.
HWY_INLINE Floats dot_lanes(const Vec3& axis, Floats x, Floats y, Floats z) {
    return floats(axis[0]) * x + floats(axis[1]) * y + floats(axis[2]) * z;
}

/// As `depth_key`.
HWY_INLINE Ints depth_keys_of(Floats nearness) {
    const Ints bits = as_ints(nearness + floats(0));
    return bits ^ shifted_down<1>(hn::BroadcastSignBit(bits));
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
