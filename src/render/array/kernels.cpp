#include "render/array/kernels.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/array/kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/array/pose-inl.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace flipbook::detail::HWY_NAMESPACE {

/// Moves the values of the kept lanes to the front, and returns their count. It stands in for `Compress`, which in
/// Highway 1.0 under GCC copies a table of a kilobyte at every call.
HWY_INLINE std::size_t close_up(LaneMask kept, std::uint32_t* indices, const KeyColumns& keys, Sort sort) {
    std::size_t count = 0;
    for (unsigned left = lane_bits(kept); left != 0; left &= left - 1, ++count) {
        const int lane = std::countr_zero(left);
        indices[count] = indices[lane];
        keys.layers[count] = keys.layers[lane];
        if (sort != Sort::layer) {
            keys.depth_keys[count] = keys.depth_keys[lane];
        }
    }
    return count;
}

/// Returns the index after the last.
template <std::size_t count> HWY_INLINE std::size_t prefetch(std::span<const Sprite> sprites, std::size_t first) {
    if (HWY_LIKELY(first + count <= sprites.size())) {
        for (std::size_t i = 0; i < count; ++i) {
            hwy::Prefetch(sprites.data() + first + i);
        }
    }
    return first + count;
}

/// Culls sprites, and notes the sort keys of those that it keeps.
class Culler {
public:
    HWY_INLINE Culler(const DrawJob& job, const KeyColumns& keys)
        : job_(job), keys_(keys), blends_(ints(0)), rotations_(ints(0)), radii_(ints(0)) {}

    /// Writes the indices of the kept sprites of [begin, end), and returns their count.
    HWY_INLINE std::size_t cull(std::size_t begin, std::size_t end, std::uint32_t* indices) {
        if (HWY_UNLIKELY(job_.has_nodes())) {
            return cull_runs(begin, end, indices);
        }
        return job_.space != nullptr ? cull_in<true>(begin, end, indices, {}, {})
                                     : cull_in<false>(begin, end, indices, job_.view.world_min, job_.view.world_max);
    }

    /// A core has only about a dozen reads in flight. Asked for a few at a time, between other work, the next
    /// sprites arrive without a wait.
    HWY_INLINE void fetch_a_few() { fetched_ = prefetch<lanes / 4>(job_.sprites, fetched_); }

    [[nodiscard]] HWY_INLINE PassSummary summary() const {
        static_assert(static_cast<int>(Blend::multiply) == 2 && static_cast<int>(Blend::screen) == 3);
        const bool per_channel_blend = !hn::AllFalse(IntTag(), hn::TestBit(blends_, ints(2 << 16)));
        const bool rotation = !hn::AllTrue(IntTag(), (rotations_ & ints(0x7FFFFFFF)) == ints(0));
        LaneArray radii;
        radii.set(radii_);
        SheetTraits sheets;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sheets |= SheetTraits(static_cast<std::uint32_t>(radii[static_cast<int>(lane)]));
        }
        return {summary_.kept,
                summary_.skipped,
                {key_range_.merged(), layer_range_.merged()},
                0,
                per_channel_blend,
                rotation,
                sheets};
    }

private:
    static constexpr std::size_t prefetch_distance = 64;

    HWY_NOINLINE std::size_t cull_runs(std::size_t begin, std::size_t end, std::uint32_t* indices) {
        std::size_t kept = 0;
        for (run_ = run_ != nullptr ? run_ : &job_.nodes.run_of(begin); begin < end;) {
            while (run_->end <= begin) {
                ++run_;
            }
            const std::size_t stop = std::min<std::size_t>(end, run_->end);
            if (run_->fate == NodeRun::plain && job_.space != nullptr) {
                kept += cull_in<true>(begin, stop, indices + kept, {}, {});
            } else if (run_->fate <= NodeRun::boxed) {
                kept += cull_in<false>(begin, stop, indices + kept, run_->low, run_->high);
            } else if (run_->fate == NodeRun::skipped) {
                summary_.skipped += stop - begin;
            }
            begin = stop;
        }
        return kept;
    }

    /// Unless it is `in_space`, the view is the box from `low` to `high`.
    template <bool in_space>
    HWY_INLINE std::size_t cull_in(std::size_t begin, std::size_t end, std::uint32_t* indices, Vec2 low, Vec2 high) {
        const IntTag d;
        const Sprite* const sprites = job_.sprites.data();
        const std::span<const SheetEntry> slots = job_.sheets->slots();
        const std::size_t count = job_.sprites.size();
        const Sort sort = job_.options.sort;
        const Vec3 sort_axis = job_.sort_axis();
        const Floats margin = floats(job_.margin_reach());
        const KeyColumns first_keys = keys_.from_row(summary_.kept);
        std::size_t kept = 0;
        std::size_t fetched = fetched_;
        for (; begin < end; begin += lanes) {
            const Sprite* first =
                HWY_LIKELY(begin + lanes <= count) ? sprites + begin : padded(sprites + begin, count - begin);
            const auto sprite_of = [first](int lane) { return first + lane; };
            if (fetched < begin + prefetch_distance + lanes) {
                fetched = prefetch<lanes>(job_.sprites, begin + prefetch_distance);
            }
            const auto placement = load_fields<PlacementLanes>(sprite_of);
            const auto appearance = load_fields<AppearanceLanes>(sprite_of);
            const Floats x = as_floats(placement.x);
            const Floats y = as_floats(placement.y);
            const Floats z = in_space ? z_of(begin) : floats(0);
            const Floats outside =
                in_space ? distance_outside(*job_.space, x, y, z) : distance_outside(low, high, x, y);
            const SheetLanes sheet = load_sheets(slots, sprite_of);
            Culled culled =
                cull_lanes(outside, margin, z, load_fields<IdLanes>(sprite_of).serial, sheet, placement, appearance);
            if (HWY_UNLIKELY(begin + lanes > end)) {
                const LaneMask is_wanted = hn::FirstN(d, end - begin);
                culled.kept = hn::And(culled.kept, is_wanted);
                culled.sound = hn::Or(culled.sound, hn::Not(is_wanted));
            }
            // A sheet's radius is that of its largest frame, which may be a backdrop.
            if (HWY_UNLIKELY(!hn::AllFalse(d, hn::And(culled.kept, lanes_where(outside > floats(0)))))) {
                const Floats reach = (playback_radii(*job_.sheets, sheet, sprite_of) + margin) * culled.scale;
                culled.kept = hn::And(culled.kept, lanes_where(outside <= reach));
            }
            summary_.skipped += lanes - hn::CountTrue(d, culled.sound);
            if (hn::AllFalse(d, culled.kept)) {
                continue;
            }
            const KeyColumns keys = first_keys.from_row(kept);
            const hn::Rebind<std::int16_t, IntTag> narrow;
            const Ints layers = layers_of(appearance);
            layer_range_.include(culled.kept, layers);
            blends_ = blends_ | hn::IfThenElseZero(culled.kept, appearance.layer_blend_visible);
            rotations_ = rotations_ | hn::IfThenElseZero(culled.kept, appearance.rotation);
            radii_ = radii_ | hn::IfThenElseZero(culled.kept, sheet.radius);
            hn::StoreU(hn::DemoteTo(narrow, layers), narrow, keys.layers);
            if (sort != Sort::layer) {
                const Ints depth_keys =
                    depth_keys_of(in_space ? dot_lanes(sort_axis, x, y, z) : floats(sort_axis[1]) * y);
                key_range_.include(culled.kept, depth_keys);
                hn::StoreU(depth_keys, d, keys.depth_keys);
            }
            hn::StoreU(hn::Iota(d, 0) + ints(static_cast<std::int32_t>(begin)), d,
                       reinterpret_cast<std::int32_t*>(indices + kept));
            kept += hn::AllTrue(d, culled.kept) ? lanes : close_up(culled.kept, indices + kept, keys, sort);
        }
        summary_.kept += kept;
        fetched_ = fetched;
        return kept;
    }

    [[nodiscard]] HWY_INLINE Floats z_of(std::size_t first) const {
        const std::span<const float> all = job_.options.z;
        if (first + lanes <= all.size()) {
            return hn::LoadU(FloatTag(), all.data() + first);
        }
        std::array<float, lanes> rest{};
        std::copy(all.begin() + static_cast<std::ptrdiff_t>(std::min(first, all.size())), all.end(), rest.begin());
        return hn::LoadU(FloatTag(), rest.data());
    }

    /// Sprites with no sheet fill the last vector.
    const Sprite* padded(const Sprite* first, std::size_t count) {
        last_.fill({});
        std::copy_n(first, count, last_.begin());
        return last_.data();
    }

    const DrawJob& job_;
    KeyColumns keys_;
    PassSummary summary_;
    /// Sprites before this one have been prefetched.
    std::size_t fetched_ = 0;
    LaneRange layer_range_;
    LaneRange key_range_;
    /// All the bits that were set in these fields of the kept sprites.
    Ints blends_;
    Ints rotations_;
    Ints radii_;
    /// The last that was culled.
    const NodeRun* run_ = nullptr;
    std::array<Sprite, lanes> last_;
};

/// Four words at a time, because drivers map buffers on 16 bytes but not always on 32.
template <bool bypasses_cache>
HWY_INLINE void store_instance(hn::Vec<QuadTag> front, hn::Vec<QuadTag> back, Instance* to) {
    auto* words = reinterpret_cast<std::int32_t*>(to);
    if constexpr (bypasses_cache) {
        hn::Stream(front, QuadTag(), words);
        hn::Stream(back, QuadTag(), words + 4);
    } else {
        hn::Store(front, QuadTag(), words);
        hn::Store(back, QuadTag(), words + 4);
    }
}

/// As `instance_of`: the second half of the sprite, with its last word replaced.
template <bool bypasses_cache> HWY_INLINE void write_instance(const Sprite* sprite, std::uint32_t frame, Instance* to) {
    const QuadTag d;
    const std::uint32_t last_word = frame | static_cast<std::uint32_t>(sprite->blend) << Instance::blend_shift;
    store_instance<bypasses_cache>(hn::LoadU(d, words_of(sprite) + PlacementLanes::offset / 4),
                                   hn::InsertLane(hn::LoadU(d, words_of(sprite) + AppearanceLanes::offset / 4), 3,
                                                  static_cast<std::int32_t>(last_word)),
                                   to);
}

// The sprites are read from memory once. Those that culling keeps are posed and written a block at a time, while
// they are still in the first-level cache.
template <bool bypasses_cache>
HWY_NOINLINE PassSummary run_pass(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    const Sprite* const sprites = job.sprites.data();
    Culler culler(job, out.keys);
    Instance* next = out.instances;
    std::array<std::uint32_t, pose_block_size + lanes> indices{};
    std::array<std::uint32_t, pose_block_size> frames{};
    std::size_t missing = 0;
    while (begin < end) {
        std::size_t count = 0;
        while (begin < end && count <= pose_block_size / 2) {
            const std::size_t stop = std::min(end, begin + (pose_block_size - count) / lanes * lanes);
            count += culler.cull(std::exchange(begin, stop), stop, indices.data() + count);
        }
        std::fill_n(indices.begin() + static_cast<std::ptrdiff_t>(count), lanes, indices[0]);
        missing += pose_block(
            job, count, [&](std::size_t i) { return sprites + indices[i]; }, frames.data(),
            [&] { culler.fetch_a_few(); });
        for (std::size_t i = 0; i < count; ++i) {
            write_instance<bypasses_cache>(sprites + indices[i], frames[i], next++);
        }
        if (out.sources != nullptr) {
            std::copy_n(indices.begin(), count, out.sources + (next - out.instances) - count);
        }
    }
    if constexpr (bypasses_cache) {
        hwy::FlushStream();
    }
    PassSummary summary = culler.summary();
    summary.missing = missing;
    return summary;
}

PassSummary write_instances_lanes(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    return out.bypasses_cache ? run_pass<true>(job, begin, end, out) : run_pass<false>(job, begin, end, out);
}

void copy_past_cache_lanes(std::span<const Instance> from, Instance* to) {
    for (const Instance& instance : from) {
        store_instance<true>(hn::Load(QuadTag(), words_of(&instance)), hn::Load(QuadTag(), words_of(&instance) + 4),
                             to++);
    }
    hwy::FlushStream();
}

PassSummary cull_sprites_lanes(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices,
                               const KeyColumns& keys) {
    Culler culler(job, keys);
    culler.cull(begin, end, indices);
    return culler.summary();
}

std::size_t pose_sprites_lanes(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames) {
    std::size_t missing = 0;
    for (std::size_t first = 0; first < sprites.size(); first += pose_block_size) {
        const auto sprite_at = [&](std::size_t i) { return sprites[std::min(first + i, sprites.size() - 1)]; };
        missing += pose_block(job, std::min(sprites.size() - first, pose_block_size), sprite_at, frames + first, [] {});
    }
    return missing;
}

} // namespace flipbook::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipbook::detail {

HWY_EXPORT(write_instances_lanes);
HWY_EXPORT(copy_past_cache_lanes);
HWY_EXPORT(cull_sprites_lanes);
HWY_EXPORT(pose_sprites_lanes);

PassSummary write_instances(const DrawJob& job, std::size_t begin, std::size_t end, const InstanceColumns& out) {
    return HWY_DYNAMIC_DISPATCH(write_instances_lanes)(job, begin, end, out);
}

void copy_past_cache(std::span<const Instance> from, Instance* to) {
    HWY_DYNAMIC_DISPATCH(copy_past_cache_lanes)(from, to);
}

PassSummary cull_sprites(const DrawJob& job, std::size_t begin, std::size_t end, std::uint32_t* indices,
                         const KeyColumns& keys) {
    return HWY_DYNAMIC_DISPATCH(cull_sprites_lanes)(job, begin, end, indices, keys);
}

std::size_t pose_sprites(const DrawJob& job, std::span<const Sprite* const> sprites, std::uint32_t* frames) {
    return HWY_DYNAMIC_DISPATCH(pose_sprites_lanes)(job, sprites, frames);
}

} // namespace flipbook::detail
#endif
