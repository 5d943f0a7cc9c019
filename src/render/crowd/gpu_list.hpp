#pragma once

#include "render/crowd/crowd_textures.hpp"
#include "render/crowd/gpu_sorter.hpp"
#include "render/crowd/list_order.hpp"

namespace flipbook::detail {

/// The compute shaders that read a crowd. Each uniform is explained where shaders/ declares it.
struct ListPrograms {
    /// Throws as `GpuSorter` does.
    ListPrograms(const Device& gl, const Programs& programs, ComputeVariant kind, BindingGuard& bindings);

    struct Cull {
        const Device& gl;
        Object object;
        Uniform<int> quad_count{gl, object, "quad_count"};
        Uniform<Vec3> region_low{gl, object, "region_low"};
        Uniform<Vec3> region_high{gl, object, "region_high"};
        Uniform<float> margin_reach{gl, object, "margin_reach"};
        Uniform<std::array<std::uint32_t, 3>> sort_axis{gl, object, "sort_axis"};
        Uniform<int> first_z_texel{gl, object, "first_z_texel"};
        Uniform<int> first_sort_y_texel{gl, object, "first_sort_y_texel"};
        Uniform<int> first_motion_texel{gl, object, "first_motion_texel"};
        Uniform<std::uint64_t> clock{gl, object, "clock"};
        Uniform<int> insertion_count{gl, object, "insertion_count"};
    } cull;

    struct LayerKeys {
        const Device& gl;
        Object object;
        Uniform<int> unculled_count{gl, object, "unculled_count"};
        Uniform<int> lowest_layer{gl, object, "lowest_layer"};
        Uniform<int> insertion_count{gl, object, "insertion_count"};
    } layer_keys;

    struct Pose {
        const Device& gl;
        Object object;
        Uniform<std::uint64_t> clock{gl, object, "clock"};
        Uniform<int> quads_an_instance{gl, object, "quads_an_instance"};
        Uniform<int> insertion_count{gl, object, "insertion_count"};
    } pose;
};

/// A draw list that the GPU makes and keeps: culled, in the CPU's order, and posed.
class GpuList {
public:
    /// Throws `over_limit` if the device cannot hold a list of so many.
    GpuList(const Device& gl, const DeviceLimits& limits, GpuSorter& sorter, std::size_t capacity,
            BindingGuard& bindings);

    /// What the passes of one draw share.
    struct Task {
        ListPrograms& programs;
        Time now;
        /// How many rows the bound `Insertions` have, and the quads that they add.
        std::size_t insertion_count = 0;
        std::size_t inserted_quads = 0;
    };

    [[nodiscard]] std::size_t capacity() const { return capacity_; }

    /// For these two, the crowd's textures must be bound and up to date. The first returns the bytes that it sent.
    std::size_t cull_and_sort(const Task& task, CrowdStore& store, const CrowdTextures& textures,
                              const WorldRegion& region, const ListOrder& order, BindingGuard& bindings,
                              ComputeGuard& buffers);
    /// Leaves the list and its draw call bound.
    void pose(const Task& task, int quads_an_instance, BindingGuard& bindings, ComputeGuard& buffers);

private:
    const Device& gl_;
    GpuSorter& sorter_;
    std::size_t capacity_;
    std::array<Object, 2> pairs_;
    Object command_;
    DataTexture posed_;
    MirrorTexture track_radii_;
    GpuSorter::Run run_;
};

} // namespace flipbook::detail
