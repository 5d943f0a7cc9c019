#include "render/crowd/gpu_list.hpp"

#include "base/message.hpp"

namespace flipbook::detail {
namespace {

DataTexture make_posed_list(const Device& gl, const DeviceLimits& limits, std::size_t capacity,
                            BindingGuard& bindings) {
    std::optional<DataTexture> texture =
        DataTexture::try_to_make(gl, limits, stream_unit, (capacity + most_quads_an_instance) / 2 + 1, bindings,
                                 texel_bytes, DataTexture::Storage::immutable);
    if (!texture) {
        fail(ErrorCode::over_limit, "the driver has no memory for a list of ", capacity, " sprites");
    }
    return std::move(*texture);
}

/// A shader need not know what infinity is.
Vec3 made_finite(Vec3 corner) {
    for (float& coordinate : corner) {
        coordinate = std::clamp(coordinate, -std::numeric_limits<float>::max(), std::numeric_limits<float>::max());
    }
    return corner;
}

} // namespace

ListPrograms::ListPrograms(const Device& gl, const Programs& programs, ComputeVariant kind, BindingGuard& bindings)
    : cull{gl, programs.link_compute("cull.comp", bindings, kind)},
      layer_keys{gl, programs.link_compute("layer_keys.comp", bindings, kind)}, pose{gl,
                                                                                     programs.link_compute(
                                                                                         "pose.comp", bindings, kind)} {
}

GpuList::GpuList(const Device& gl, const DeviceLimits& limits, GpuSorter& sorter, std::size_t capacity,
                 BindingGuard& bindings)
    : gl_(gl), sorter_(sorter),
      capacity_(capacity), pairs_{make_storage(gl, capacity * sizeof(KeyedSprite), nullptr, bindings),
                                  make_storage(gl, capacity * sizeof(KeyedSprite), nullptr, bindings)},
      command_(make_storage(gl, GpuSorter::command_bytes, nullptr, bindings)),
      posed_(make_posed_list(gl, limits, capacity, bindings)), track_radii_(gl, limits, stream_unit, sizeof(float)) {}

std::size_t GpuList::cull_and_sort(const Task& task, CrowdStore& store, const CrowdTextures& textures,
                                   const WorldRegion& region, const ListOrder& order, BindingGuard& bindings,
                                   ComputeGuard& buffers) {
    const std::size_t bytes = track_radii_.send(store.tracks().radii(), bindings);
    textures.bind_columns(bindings);
    textures.bind_array(CrowdTextures::rotations, bindings);
    const ColumnStarts starts = textures.column_starts(store.features().columns);
    run_ = {pairs_[0], pairs_[1], command_, store.index_count() + task.inserted_quads};
    buffers.storage(source_binding, run_.spare);
    buffers.storage(target_binding, run_.sorted);
    buffers.storage(command_binding, command_);
    ListPrograms::Cull& cull = task.programs.cull;
    bindings.program(cull.object);
    cull.quad_count.set(static_cast<int>(run_.count));
    cull.region_low.set(made_finite(region.box.low));
    cull.region_high.set(made_finite(region.box.high));
    cull.margin_reach.set(region.margin);
    cull.sort_axis.set(std::bit_cast<std::array<std::uint32_t, 3>>(order.axis));
    cull.first_z_texel.set(texel_or_none(starts[column_index<ZColumn>()]));
    cull.first_sort_y_texel.set(texel_or_none(starts[column_index<SortYColumn>()]));
    cull.first_motion_texel.set(texel_or_none(starts[column_index<MotionColumn>()]));
    cull.clock.set(static_cast<std::uint64_t>(task.now.count()));
    cull.insertion_count.set(static_cast<int>(task.insertion_count));
    dispatch_for(gl_, run_.count);

    // With nothing to sort by, every key is the same, and one round closes the gaps.
    sorter_.sort(run_, order.by_position() ? 32 : order.by_layer ? 0 : 1, bindings, buffers);
    if (order.by_layer) {
        buffers.storage(source_binding, run_.spare);
        buffers.storage(target_binding, run_.sorted);
        bindings.program(task.programs.layer_keys.object);
        task.programs.layer_keys.unculled_count.set(run_.unculled_count());
        task.programs.layer_keys.lowest_layer.set(store.layer_range().lowest);
        task.programs.layer_keys.insertion_count.set(static_cast<int>(task.insertion_count));
        dispatch_for(gl_, run_.count);
        sorter_.sort(run_, store.layer_range().bits(), bindings, buffers);
    }
    return bytes;
}

void GpuList::pose(const Task& task, int quads_an_instance, BindingGuard& bindings, ComputeGuard& buffers) {
    buffers.storage(source_binding, run_.sorted);
    buffers.storage(target_binding, run_.spare);
    buffers.storage(command_binding, command_);
    buffers.image(posed_.name());
    bindings.program(task.programs.pose.object);
    task.programs.pose.clock.set(static_cast<std::uint64_t>(task.now.count()));
    task.programs.pose.insertion_count.set(static_cast<int>(task.insertion_count));
    task.programs.pose.quads_an_instance.set(quads_an_instance);
    // The last draw may still be reading the list.
    gl_.memory_barrier(gl43::image_access_barrier);
    dispatch_for(gl_, run_.count / 2);
    gl_.memory_barrier(gl43::texture_fetch_barrier | gl43::command_barrier);
    posed_.bind(bindings);
    buffers.indirect_buffer(command_);
}

} // namespace flipbook::detail
