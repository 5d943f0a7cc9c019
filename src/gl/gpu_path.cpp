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

/// Hosts take turns between draws that multiply or screen and draws that do not.
constexpr int draws_remembered = 64;

/// Of a column that has four bytes for each instance.
constexpr std::size_t column_bytes(std::size_t count) {
    return words_for(count * sizeof(std::uint32_t)) * word_bytes;
}

bool has_third_column(const DrawJob& job) {
    return !job.options.z.empty() || job.orders_by_depth();
}

std::size_t bytes_for(const DrawJob& job, std::size_t count) {
    return count * sizeof(Instance) + column_bytes(count) * (has_third_column(job) ? 2 : 1) +
           (job.options.extras.empty() ? 0 : count * sizeof(ExtrasRecord));
}

} // namespace

Records GpuPath::route(const DrawJob& job, std::size_t count, bool must_pull) const {
    const std::size_t bytes = bytes_for(job, count);
    must_pull = must_pull || has_third_column(job) || !job.options.extras.empty();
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
    batcher_.begin(job, expects_by_channel_ > 0 && !drawer_.has_dual_source());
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
    if (batcher_.tally().kept <= room) {
        batcher_.finish();
    }
}

const std::uint32_t* GpuPath::send_order(StreamRing& ring, std::size_t offset, bool keeps_it, BindingGuard& bindings) {
    const std::size_t bytes = column_bytes(batcher_.tally().kept);
    auto* const column = reinterpret_cast<std::uint32_t*>(ring.open({offset, bytes}, bindings));
    // The ring's memory must not be read.
    const std::uint32_t* order = batcher_.sort(keeps_it ? nullptr : column);
    std::copy_n(order, keeps_it ? batcher_.tally().kept : 0, column);
    ring.close({{0, bytes}}, bindings);
    return keeps_it ? order : nullptr;
}

void GpuPath::send_third_column(const DrawJob& job, StreamRing& ring, std::size_t offset, BindingGuard& bindings) {
    const std::size_t bytes = column_bytes(batcher_.tally().kept);
    auto* const column = reinterpret_cast<float*>(ring.open({offset, bytes}, bindings));
    if (job.orders_by_depth()) {
        std::copy(batcher_.layers().begin(), batcher_.layers().end(), column);
    } else {
        std::transform(batcher_.sources().begin(), batcher_.sources().end(), column,
                       [&](std::uint32_t index) { return job.options.z[index]; });
    }
    ring.close({{0, bytes}}, bindings);
}

void GpuPath::send_extras(const DrawJob& job, StreamRing& ring, std::size_t offset, BindingGuard& bindings) {
    const std::span<const std::uint32_t> sources = batcher_.sources();
    const std::size_t bytes = sources.size() * sizeof(ExtrasRecord);
    std::transform(sources.begin(), sources.end(),
                   reinterpret_cast<ExtrasRecord*>(ring.open({offset, bytes}, bindings)),
                   [&](std::uint32_t index) { return record_of(job.options.extras[index]); });
    ring.close({{0, bytes}}, bindings);
}

Records GpuPath::batch(const DrawJob& job, BindingGuard& bindings) {
    const std::size_t total = job.sprites.size();
    const bool by_layer = job.options.sort == Sort::layer;
    const Tally& tally = batcher_.tally();
    std::size_t room = std::min(total, std::max(always_room_for, recent_count_ + recent_count_ / 8));
    Records records = route(job, room, !by_layer || was_layered_ || expects_by_channel_ > 0);
    send_instances(job, *records.ring, room, bindings);
    const bool sorted = tally.ranges.need_sorting() && !job.orders_by_depth();
    const bool by_channel = tally.by_channel && !job.cuts_out();
    expects_by_channel_ = by_channel ? draws_remembered : std::max(expects_by_channel_ - 1, 0);
    const auto cannot_pull = [&] {
        return (sorted || by_channel || has_third_column(job) || !job.options.extras.empty()) &&
               records.source == RecordSource::attributes;
    };
    const bool lacks_sources = by_channel && !drawer_.has_dual_source() && batcher_.sources().empty();
    if (tally.kept > room || cannot_pull() || lacks_sources) {
        records.ring->finish();
        room = tally.kept;
        records = route(job, room, sorted || by_channel);
        if (cannot_pull()) {
            fail(ErrorCode::over_limit, room,
                 " sprites are in view, and this device cannot sort so many in one draw, or give them a depth, extras "
                 "or a blend that multiplies or screens");
        }
        send_instances(job, *records.ring, room, bindings);
    }
    was_layered_ = by_layer ? sorted : was_layered_;
    if (total > always_room_for) {
        recent_count_ = std::max(tally.kept, recent_count_ - recent_count_ / 256);
    }
    records.count = tally.kept;
    records.by_channel = by_channel;
    return records;
}

DrawStats GpuPath::draw(const DrawJob& job, BindingGuard& bindings) {
    Records records = batch(job, bindings);
    StreamRing& ring = *records.ring;
    const Tally& tally = batcher_.tally();
    if (records.count == 0) {
        return {0, tally.skipped, 0, ring.finish()};
    }
    const bool in_runs = records.by_channel && !drawer_.has_dual_source();
    const std::uint32_t* order = nullptr;
    std::size_t end = records.count * sizeof(Instance);
    if (tally.ranges.need_sorting() && !job.orders_by_depth()) {
        records.side_column = std::exchange(end, end + column_bytes(records.count));
        order = send_order(ring, *records.side_column, in_runs, bindings);
    }
    if (has_third_column(job)) {
        records.third_column = std::exchange(end, end + column_bytes(records.count));
        send_third_column(job, ring, *records.third_column, bindings);
    }
    if (tally.shades_extras) {
        records.extras = end;
        send_extras(job, ring, end, bindings);
    }
    if (in_runs) {
        const auto blend_at = [&](std::uint32_t place) {
            return job.sprites[batcher_.sources()[order != nullptr ? order[place] : place]].blend;
        };
        find_blend_runs(records.count, blend_at, runs_);
        records.runs = runs_;
    }
    drawer_.draw(job, sprite_shaders, 0, records, bindings);
    return {tally.kept - tally.missing, tally.skipped + tally.missing, records.draw_calls(), ring.finish()};
}

void GpuPath::warm_up(const DrawJob& job, BindingGuard& bindings) {
    drawer_.draw_nothing(job, sprite_shaders, 0, route(job, 1, false), bindings);
    drawer_.draw_nothing(job, sprite_shaders, 0, route(job, 1, true), bindings);
    if (!job.options.extras.empty()) {
        Records rich = route(job, 1, true);
        rich.by_channel = !job.cuts_out();
        rich.extras = 0;
        drawer_.draw_nothing(job, sprite_shaders, 0, rich, bindings);
    }
}

} // namespace flipbook::detail
