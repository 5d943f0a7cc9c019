#include "render/crowd/insertions.hpp"

#include "motion/particles.hpp"

namespace flipbook::detail {
namespace {

/// How many entries of the list come before a particle of that rank: at least `least`. Its emitter's own is one of them
/// if they tie. The steps double, since the next particle's place is mostly near.
std::uint32_t place_after(std::span<const std::uint32_t> list, std::size_t least, const Rank& rank,
                          const ListOrder& order, const CrowdStore& store) {
    const auto is_before = [&](std::uint32_t index) { return !(rank < Rank::of(order, index, store)); };
    std::size_t step = 1;
    for (; least + step <= list.size() && is_before(list[least + step - 1]); step *= 2) {
        least += step;
    }
    const std::span<const std::uint32_t> rest = list.subspan(least, std::min(step - 1, list.size() - least));
    return static_cast<std::uint32_t>(
        least + static_cast<std::size_t>(std::partition_point(rest.begin(), rest.end(), is_before) - rest.begin()));
}

} // namespace

void Insertions::choose(const CrowdStore& store, std::span<const std::uint32_t> emitters, const ListOrder& order,
                        Time now) {
    chosen_.clear();
    slot_count_ = loose_slot_count_ = 0;
    for (const std::uint32_t index : emitters) {
        const EmitterPlan& plan = store.motions().emitter(index).plan;
        if (plan.is_running(now) && plan.slot_count() > 0) {
            // Sorting as one gives them the same y, but each still has its own x.
            const bool is_loose =
                order.by_position() && (!plan.record.has(EmitterRecord::sorts_as_one) || order.axis[0] != 0);
            chosen_.push_back({index, plan.slot_count(), is_loose});
            slot_count_ += plan.slot_count();
            loose_slot_count_ += is_loose ? plan.slot_count() : 0;
        }
    }
}

void Insertions::add_row(std::size_t row, std::uint32_t place, std::uint32_t index, std::uint32_t slots) {
    const Insertion insertion{static_cast<std::uint32_t>(place + quad_count_), place, index, slots};
    row < rows_.rows.size() ? rows_.set(row, insertion) : rows_.append(insertion);
    quad_count_ += insertion.quad_count();
}

bool Insertions::place_by_index() {
    const std::size_t rows_before = rows_.rows.size();
    quad_count_ = 0;
    for (std::size_t row = 0; row < chosen_.size(); ++row) {
        add_row(row, chosen_[row].index + 1, chosen_[row].index, chosen_[row].slot_count);
    }
    rows_.rows.resize(chosen_.size());
    return rows_before != chosen_.size() || !rows_.unsent.empty();
}

SortRanges Insertions::list_pieces(const DrawList& list, const CrowdStore& store, Time now) {
    const ListOrder& order = list.order();
    pieces_.clear();
    for (const Chosen& chosen : chosen_) {
        const std::uint32_t index = chosen.index;
        if (!chosen.is_loose) {
            pieces_.push_back({index, chosen.slot_count,
                               order.by_position() ? depth_key_along(order.axis, store.sorting_point(index)) : 0});
            continue;
        }
        const LiveEmitter& emitter = store.motions().emitter(index);
        const Particles particles(emitter.value, emitter.plan, now);
        const float radius = store.radius(index);
        particles.for_each([&](std::uint32_t slot, const Particle& particle) {
            const Vec2 at = particle.sprite.position;
            const Vec3 point = store.sorting_point(
                index, {at.x, emitter.value.sorts_as_one ? particles.emitter_now().position.y : at.y});
            const float scale = BoundingSphere::larger_of(particle.sprite.scale);
            if (BoundingSphere{{at.x, at.y, point[2]}, radius * scale, scale}.touches(list.region())) {
                pieces_.push_back({index, Insertion::is_single | slot, depth_key_along(order.axis, point)});
            }
        });
    }
    sorter_.reserve(pieces_.size());
    const KeyColumns keys = sorter_.keys();
    SortRanges ranges;
    for (std::size_t row = 0; row < pieces_.size(); ++row) {
        ranges.depth_keys.include(keys.depth_keys[row] = pieces_[row].key);
        ranges.layers.include(keys.layers[row] = order.by_layer ? store.layer(pieces_[row].index) : std::int16_t{0});
    }
    return ranges;
}

void Insertions::place_in(DrawList& list, const CrowdStore& store, Time now) {
    if (!list.is_needed() || chosen_.empty()) {
        place_by_index();
        return;
    }
    const SortRanges ranges = list_pieces(list, store, now);
    const std::uint32_t* const sorted = ranges.need_sorting() ? sorter_.sort(pieces_.size(), ranges) : nullptr;
    quad_count_ = 0;
    std::uint32_t place = 0;
    for (std::size_t row = 0; row < pieces_.size(); ++row) {
        const Piece& piece = pieces_[sorted != nullptr ? sorted[row] : row];
        place =
            place_after(list.indices().rows, place,
                        Rank::of(list.order(), piece.index, store.layer(piece.index), piece.key), list.order(), store);
        add_row(row, place, piece.index, piece.slots);
    }
    rows_.rows.resize(pieces_.size());
}

Insertions::Entry Insertions::entry_of_quad(std::uint32_t quad) const {
    const auto after = std::partition_point(rows_.rows.begin(), rows_.rows.end(),
                                            [&](const Insertion& row) { return row.first_quad <= quad; });
    if (after == rows_.rows.begin()) {
        return {quad};
    }
    const Insertion& row = after[-1];
    const std::uint32_t along = quad - row.first_quad;
    return along < row.quad_count() ? Entry{row.index, true} : Entry{row.place + along - row.quad_count()};
}

} // namespace flipbook::detail
