#include "gl/gpu_path.hpp"

#include "base/message.hpp"

namespace flipbook::detail {
namespace {

static_assert(sizeof(Instance) == record_bytes);

/// Draws of up to this many get room for all their sprites, seen or not.
constexpr std::size_t always_room_for = 65'536;
/// Where the driver copies, it is handed this many sprites at a time, while they are still in the cache.
constexpr std::size_t piece_size = 65'536;
/// More instances than this would only push the sprites out of the cache.
constexpr std::size_t worth_bypassing_cache = 32'768;

/// Of a column that has four bytes for each instance.
constexpr std::size_t column_bytes(std::size_t count) {
    return words_for(count * sizeof(std::uint32_t)) * word_bytes;
}

bool has_third_column(const DrawJob& job) {
    return !job.options.z.empty() || job.orders_by_depth();
}

std::size_t bytes_for(const DrawJob& job, std::size_t count) {
    return count * sizeof(Instance) + column_bytes(count) * (has_third_column(job) ? 2 : 1);
}

} // namespace

Records GpuPath::route(const DrawJob& job, std::size_t count, bool sorted) const {
    const std::size_t bytes = bytes_for(job, count);
    const bool must_pull = sorted || has_third_column(job);
    if (bytes <= buffers_.most_pullable_bytes() && (must_pull || quads_an_instance_ > 1)) {
        return {.ring = &buffers_, .source = RecordSource::buffer_texture, .quads_an_instance = quads_an_instance_};
    }
    if (!must_pull || bytes > textures_.most_pullable_bytes()) {
        return {.ring = &buffers_};
    }
    return {.ring = &textures_, .source = RecordSource::texture, .quads_an_instance = quads_an_instance_};
}

void GpuPath::send_instances(const DrawJob& job, StreamRing& ring, std::size_t room, BindingGuard& bindings) {
    const std::size_t total = job.sprites.size();
    const std::size_t piece = ring.maps() ? total : piece_size;
    ring.reserve(bytes_for(job, room), bindings);
    batcher_.begin(job);
    for (std::size_t begin = 0; begin < total; begin += piece) {
        const std::size_t end = std::min(begin + piece, total);
        const std::size_t sent = std::min(batcher_.tally().kept, room);
        const std::size_t space = std::min(room - sent, piece);
        if (space == 0) {
            batcher_.append(begin, total, {}, false);
            break;
        }
        std::byte* memory = ring.open({sent * sizeof(Instance), space * sizeof(Instance)}, bindings);
        const std::size_t count = batcher_.append(begin, end, {reinterpret_cast<Instance*>(memory), space},
                                                  ring.maps() && space > worth_bypassing_cache);
        ring.close({{0, count <= space ? count * sizeof(Instance) : 0}}, bindings);
    }
}

void GpuPath::send_order(StreamRing& ring, std::size_t offset, BindingGuard& bindings) {
    const std::size_t bytes = column_bytes(batcher_.tally().kept);
    batcher_.sort(reinterpret_cast<std::uint32_t*>(ring.open({offset, bytes}, bindings)));
    ring.close({{0, bytes}}, bindings);
}

void GpuPath::send_third_column(const DrawJob& job, StreamRing& ring, std::size_t offset, BindingGuard& bindings) {
    const std::size_t bytes = column_bytes(batcher_.tally().kept);
    auto* const column = reinterpret_cast<float*>(ring.open({offset, bytes}, bindings));
    if (job.orders_by_depth()) {
        std::copy(batcher_.layers().begin(), batcher_.layers().end(), column);
    } else {
        std::copy(batcher_.z().begin(), batcher_.z().end(), column);
    }
    ring.close({{0, bytes}}, bindings);
}

DrawStats GpuPath::draw(const DrawJob& job, BindingGuard& bindings) {
    const std::size_t total = job.sprites.size();
    const bool by_layer = job.options.sort == Sort::layer;
    const Tally& tally = batcher_.tally();
    std::size_t room = std::min(total, std::max(always_room_for, recent_count_ + recent_count_ / 8));
    Records records = route(job, room, !by_layer || was_layered_);
    send_instances(job, *records.ring, room, bindings);
    const bool sorted = tally.ranges.need_sorting() && !job.orders_by_depth();
    const auto cannot_pull = [&] {
        return (sorted || has_third_column(job)) && records.source == RecordSource::attributes;
    };
    if (tally.kept > room || cannot_pull()) {
        records.ring->finish();
        room = tally.kept;
        records = route(job, room, sorted);
        if (cannot_pull()) {
            fail(ErrorCode::over_limit, room,
                 " sprites are in view, and this device cannot sort or give a depth to so many in one draw");
        }
        send_instances(job, *records.ring, room, bindings);
    }
    was_layered_ = by_layer ? sorted : was_layered_;
    if (total > always_room_for) {
        recent_count_ = std::max(tally.kept, recent_count_ - recent_count_ / 256);
    }
    records.count = tally.kept;
    if (sorted) {
        records.side_column = records.count * sizeof(Instance);
        send_order(*records.ring, *records.side_column, bindings);
    }
    if (records.count > 0 && has_third_column(job)) {
        records.third_column = records.count * sizeof(Instance) + (sorted ? column_bytes(records.count) : 0);
        send_third_column(job, *records.ring, *records.third_column, bindings);
    }
    if (records.count > 0) {
        drawer_.draw(job, sprite_shaders, 0, records, bindings);
    }
    return {tally.kept - tally.missing, tally.skipped + tally.missing, records.count > 0 ? 1 : 0,
            records.ring->finish()};
}

void GpuPath::warm_up(const DrawJob& job, BindingGuard& bindings) {
    drawer_.draw_nothing(job, sprite_shaders, 0, route(job, 1, false), bindings);
    drawer_.draw_nothing(job, sprite_shaders, 0, route(job, 1, true), bindings);
}

} // namespace flipbook::detail
