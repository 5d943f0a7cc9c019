#include "batch/kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/kernels.cpp"
#include <hwy/foreach_target.h>

#include "batch/pose-inl.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

/// The lowest and highest values in the lanes that were kept.
struct LaneRange {
    Ints lowest = ints(std::numeric_limits<std::int32_t>::max());
    Ints highest = ints(std::numeric_limits<std::int32_t>::min());

    HWY_INLINE void include(LaneMask kept, Ints values) {
        lowest = hn::IfThenElse(kept, hn::Min(lowest, values), lowest);
        highest = hn::IfThenElse(kept, hn::Max(highest, values), highest);
    }
    [[nodiscard]] HWY_INLINE KeyRange merged() const {
        return {hn::GetLane(hn::MinOfLanes(IntTag(), lowest)), hn::GetLane(hn::MaxOfLanes(IntTag(), highest))};
    }
};

/// Runs `pass.take(first, index)` over [begin, end), a vector of sprites at a time.
template <class Pass> HWY_INLINE void run_pass(const DrawJob& job, std::size_t begin, std::size_t end, Pass& pass) {
    constexpr std::size_t prefetch_distance = 64;
    const Sprite* sprites = job.sprites.data();
    const std::size_t total = job.sprites.size();
    std::array<Sprite, lanes> last;
    for (; begin < end; begin += lanes) {
        const Sprite* first = sprites + begin;
        if (HWY_UNLIKELY(begin + lanes > end)) {
            // Sprites with no sheet fill the last vector. They are skipped, and must not count.
            last.fill({});
            std::copy(first, sprites + end, last.begin());
            first = last.data();
            pass.tally.skipped -= begin + lanes - end;
        } else if (begin + prefetch_distance + lanes <= total) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                hwy::Prefetch(first + prefetch_distance + lane);
            }
        }
        pass.take(first, begin);
    }
}

/// As `depth_key`.
HWY_INLINE Ints depth_keys_of(Ints y, Ints inversion) {
    const Ints bits = as_ints(as_floats(y) + floats(0));
    return bits ^ shifted_down<1>(hn::BroadcastSignBit(bits)) ^ inversion;
}

template <bool bypasses_cache> struct InstancePass {
    const DrawJob& job;
    InstanceColumns out;
    Tally tally{};
    LaneRange layer_range{};
    LaneRange key_range{};

    HWY_INLINE void take(const Sprite* sprites, std::size_t /*index*/) {
        const auto sprite_of = [sprites](int lane) { return sprites + lane; };
        const FourWords sheet = load_sheets(job.sheets->slots(), sprite_of);
        const FourWords id_and_origin = load_fields(sprite_of, id_and_origin_words);
        const FourWords placement = load_fields(sprite_of, placement_words);
        const FourWords appearance = load_fields(sprite_of, appearance_words);
        const Culled culled = cull_lanes(job.view, id_and_origin.b, sheet, placement, appearance);
        tally.skipped += lanes - hn::CountTrue(IntTag(), culled.sound);
        const unsigned kept = bits_of(culled.kept);
        if (kept == 0) {
            return;
        }
        const Ints frames =
            completed(pose_lanes(*job.sheets, job.now, sprite_of, id_and_origin, sheet), culled.kept, job, sprite_of);
        const Ints additive = hn::IfThenZeroElse((appearance.d & ints(0xFF0000)) == ints(0),
                                                 ints(std::bit_cast<int>(Instance::additive)));
        const FourWords back{appearance.a, appearance.b, appearance.c, frames | additive};
        const Ints layers = layers_of(appearance);
        layer_range.include(culled.kept, layers);
        const bool sorts_by_y = job.options.sort != Sort::layer;
        Ints keys = ints(0);
        if (sorts_by_y) {
            keys = depth_keys_of(placement.b, ints(job.options.sort == Sort::y_up ? -1 : 0));
            key_range.include(culled.kept, keys);
        }
        if (kept == (1U << lanes) - 1) {
            const hn::Rebind<std::int16_t, IntTag> narrow;
            store_records<bypasses_cache>(placement, back, out.instances + tally.kept);
            hn::StoreU(hn::DemoteTo(narrow, layers), narrow, out.layers + tally.kept);
            if (sorts_by_y) {
                hn::StoreU(keys, IntTag(), out.depth_keys + tally.kept);
            }
            tally.kept += lanes;
            return;
        }
        std::array<Instance, lanes> all;
        store_records<false>(placement, back, all.data());
        const LaneArray all_keys(keys);
        for (unsigned left = kept; left != 0; left &= left - 1, ++tally.kept) {
            const int lane = std::countr_zero(left);
            copy_record<bypasses_cache>(all[lane], out.instances + tally.kept);
            out.layers[tally.kept] = sprites[lane].layer;
            if (sorts_by_y) {
                out.depth_keys[tally.kept] = all_keys[lane];
            }
        }
    }
};

template <bool bypasses_cache>
HWY_NOINLINE Tally run_instance_pass(const DrawJob& job, std::size_t begin, std::size_t end,
                                     const InstanceColumns& out) {
    InstancePass<bypasses_cache> pass{job, out};
    run_pass(job, begin, end, pass);
    if constexpr (bypasses_cache) {
        hwy::FlushStream();
    }
    pass.tally.ranges = {pass.key_range.merged(), pass.layer_range.merged()};
    return pass.tally;
}

Tally write_instances_lanes(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    return out.bypasses_cache ? run_instance_pass<true>(job, begin, end, out)
                              : run_instance_pass<false>(job, begin, end, out);
}

void copy_past_cache_lanes(std::span<const Instance> from, Instance* to) {
    for (const Instance& instance : from) {
        copy_record<true>(instance, to++);
    }
    hwy::FlushStream();
}

struct CullPass {
    const DrawJob& job;
    std::uint32_t* indices;
    Tally tally{};
    LaneRange layer_range{};

    HWY_INLINE void take(const Sprite* sprites, std::size_t index) {
        const auto sprite_of = [sprites](int lane) { return sprites + lane; };
        const FourWords appearance = load_fields(sprite_of, appearance_words);
        const Culled culled = cull_lanes(job.view, load_fields(sprite_of, id_and_origin_words).b,
                                         load_sheets(job.sheets->slots(), sprite_of),
                                         load_fields(sprite_of, placement_words), appearance);
        tally.skipped += lanes - hn::CountTrue(IntTag(), culled.sound);
        if (!hn::AllFalse(IntTag(), culled.kept)) {
            layer_range.include(culled.kept, layers_of(appearance));
            tally.kept += hn::CompressStore(hn::Iota(IntTag(), static_cast<std::int32_t>(index)), culled.kept, IntTag(),
                                            reinterpret_cast<std::int32_t*>(indices + tally.kept));
        }
    }
};

Tally cull_sprites_lanes(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices) {
    CullPass pass{job, indices};
    run_pass(job, begin, end, pass);
    pass.tally.ranges.layers = pass.layer_range.merged();
    return pass.tally;
}

void pose_sprites_lanes(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames) {
    for (std::size_t first = 0; first < sprites.size(); first += lanes) {
        const auto sprite_of = [&](int lane) { return sprites[std::min(first + lane, sprites.size() - 1)]; };
        const Posed posed = pose_lanes(*job.sheets, job.now, sprite_of, load_fields(sprite_of, id_and_origin_words),
                                       load_sheets(job.sheets->slots(), sprite_of));
        hn::StoreU(completed(posed, hn::FirstN(IntTag(), lanes), job, sprite_of), IntTag(),
                   reinterpret_cast<std::int32_t*>(frames + first));
    }
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(write_instances_lanes);
HWY_EXPORT(copy_past_cache_lanes);
HWY_EXPORT(cull_sprites_lanes);
HWY_EXPORT(pose_sprites_lanes);

Tally write_instances(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    return HWY_DYNAMIC_DISPATCH(write_instances_lanes)(job, begin, end, out);
}

void copy_past_cache(std::span<const Instance> from, Instance* to) {
    HWY_DYNAMIC_DISPATCH(copy_past_cache_lanes)(from, to);
}

Tally cull_sprites(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices) {
    return HWY_DYNAMIC_DISPATCH(cull_sprites_lanes)(job, begin, end, indices);
}

void pose_sprites(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames) {
    HWY_DYNAMIC_DISPATCH(pose_sprites_lanes)(job, sprites, frames);
}

} // namespace flipbook::detail
#endif
