// The part of `CrowdStore` that takes many values at once.

#include "render/crowd/crowd_store.hpp"
#include "render/crowd/kernels.hpp"

namespace flipbook::detail {
namespace {

template <class Value, class Set> void set_each(const Strided<Value>& values, Set set) {
    for (std::size_t index = values.first; index < values.first + values.count; ++index) {
        set(static_cast<std::uint32_t>(index), values.value_for(index));
    }
}

std::size_t count_rotated(const float* rotations, std::size_t count) {
    std::uint32_t rotated = 0;
    for (std::size_t i = 0; i < count; ++i) {
        rotated += rotations[i] != 0 ? 1 : 0;
    }
    return rotated;
}

/// Visits the values in runs that lie side by side in memory, and in one page of the crowd.
template <class Value, class Visit> void for_each_run(const Strided<Value>& values, Visit visit) {
    for_each_page(values.first, values.count, [&](std::size_t first, std::size_t count) {
        if (values.stride == sizeof(Value)) {
            visit(first, std::span(reinterpret_cast<const Value*>(values.bytes_for(first)), count));
            return;
        }
        std::array<Value, 2048> gathered;
        for (std::size_t done = 0; done < count; done += gathered.size()) {
            const std::size_t taken = std::min(gathered.size(), count - done);
            for (std::size_t i = 0; i < taken; ++i) {
                gathered[i] = values.value_for(first + done + i);
            }
            visit(first + done, std::span<const Value>(gathered.data(), taken));
        }
    });
}

void note_streamed(ResidentRows& rows, TableRange indices, bool is_staged) {
    if (is_staged) {
        rows.unsent.erase_range(indices.first, indices.count);
    } else {
        rows.unsent.insert_range(indices.first, indices.count);
        rows.is_streamed = true;
    }
}

} // namespace

bool CrowdStore::is_wholesale(std::size_t count) const {
    // A game that streamed many in its last frame will again, in however many calls.
    constexpr std::size_t always_few = 256;
    return std::max(streamed_ + count, count > always_few ? streamed_before_ : 0) > most_listed_moves(index_count());
}

bool CrowdStore::count_streamed(std::size_t count) {
    const bool wholesale = is_wholesale(count);
    streamed_ += count;
    return wholesale;
}

void CrowdStore::note_unlisted(TableRange indices, Unlisted what) {
    moves_.note(what);
    locator_.moved(indices);
}

template <class Value, class RowsAt>
void CrowdStore::copy_values(const Strided<Value>& values, RowsAt rows_at, Value* staged, bool are_scales) {
    constexpr std::size_t floats_a_value = sizeof(Value) / sizeof(std::uint32_t);
    bool is_resized = false;
    for_each_run(values, [&](std::size_t first, std::span<const Value> run) {
        const auto* const from = reinterpret_cast<const float*>(run.data());
        const CopiedFloats copied =
            copy_floats(from, run.size() * floats_a_value, reinterpret_cast<float*>(rows_at(first, run)),
                        staged != nullptr ? reinterpret_cast<float*>(staged + (first - values.first)) : nullptr,
                        are_scales ? Compare::magnitudes : Compare::nothing);
        // Mirroring changes only signs, and then no sphere changes.
        if (copied.differ) {
            resize_spheres(range_of(first, run.size()));
            is_resized = true;
        }
        for (std::size_t i = 0; !copied.are_finite && i < run.size() * floats_a_value; ++i) {
            if (!std::isfinite(from[i])) {
                skipped_.insert(first + i / floats_a_value);
            }
        }
    });
    if (is_resized) {
        note_unlisted(values.indices(), Unlisted::sizes);
    }
    skipped_.for_each_in(values.first, values.count, [&](std::uint32_t index) { recheck(index); });
    displace_emitters(values.indices());
}

void CrowdStore::displace_emitters(TableRange indices) {
    motions_.emitter_indices().for_each_in(indices.first, indices.count,
                                           [&](std::uint32_t index) { motions_.displaced().insert(index); });
}

void CrowdStore::set_positions(const Strided<Vec2>& values, Vec2* staged) {
    if (!count_streamed(values.count)) {
        set_each(values, [&](std::uint32_t index, Vec2 position) { set_position(index, position); });
        return;
    }
    unseen_.erase_range(values.first, values.count);
    note_unlisted(values.indices(), Unlisted::positions);
    note_streamed(arrays_.positions, values.indices(), staged != nullptr);
    copy_values(
        values, [&](std::size_t first, auto /*run*/) { return &arrays_.positions[first]; }, staged);
}

void CrowdStore::resize_spheres(TableRange indices) {
    for (std::size_t index = indices.first; index < indices.first + indices.count; ++index) {
        if (has(index, ResidentSprite::drawable)) {
            reaches_[index] = reach_of(index);
        }
    }
}

void CrowdStore::set_scales(const Strided<Vec2>& values, Vec2* staged) {
    if (!count_streamed(values.count)) {
        set_each(values, [&](std::uint32_t index, Vec2 scale) { set_scale(index, scale); });
        return;
    }
    note_streamed(arrays_.scales, values.indices(), staged != nullptr);
    copy_values(
        values, [&](std::size_t first, auto /*run*/) { return &arrays_.scales[first]; }, staged, true);
}

void CrowdStore::set_rotations(const Strided<float>& values, float* staged) {
    if (!count_streamed(values.count)) {
        set_each(values, [&](std::uint32_t index, float rotation) { set_rotation(index, rotation); });
        return;
    }
    has_rotations_ = true;
    const bool replaces_all = values.count == index_count();
    rotated_ = replaces_all ? 0 : rotated_;
    note_streamed(arrays_.rotations, values.indices(), staged != nullptr);
    const auto rows_at = [&](std::size_t first, std::span<const float> run) {
        float* const rows = &arrays_.rotations[first];
        rotated_ += count_rotated(run.data(), run.size()) - (replaces_all ? 0 : count_rotated(rows, run.size()));
        return rows;
    };
    copy_values(values, rows_at, staged);
}

void CrowdStore::set_z_values(const Strided<float>& values) {
    if (!count_streamed(values.count)) {
        set_each(values, [&](std::uint32_t index, float z) { set_attributes(index, {z, attributes(index).extras}); });
        return;
    }
    note_unlisted(values.indices(), Unlisted::positions);
    copy_values<float>(
        values, [&](std::size_t first, auto run) { return columns_.rows_to_change<ZColumn>(first, run.size()); },
        nullptr);
}

void CrowdStore::set_tints(const Strided<Color>& values) {
    arrays_.sprites.is_streamed |= is_wholesale(values.count);
    set_each(values, [&](std::uint32_t index, Color tint) { set_tint(index, tint); });
}

void CrowdStore::set_playbacks(const Strided<Playback>& values) {
    arrays_.sprites.is_streamed |= is_wholesale(values.count);
    set_each(values, [&](std::uint32_t index, const Playback& playback) {
        if (arrays_.sprites[index].has(ResidentSprite::occupied)) {
            set_playback(index, playback);
        }
    });
}

void CrowdStore::lose_sight_of(TableRange indices) {
    unseen_.reserve(index_count());
    // Only the GPU can now tell whether a position is finite.
    skipped_.for_each_in(indices.first, indices.count, [&](std::uint32_t index) { set_position(index, {}); });
    unseen_.insert_range(indices.first, indices.count);
    arrays_.positions.unsent.erase_range(indices.first, indices.count);
    motions_.emitter_indices().for_each_in(indices.first, indices.count,
                                           [&](std::uint32_t index) { motions_.emitter(index).was_unseen = true; });
    displace_emitters(indices);
    moves_.note(Unlisted::positions);
}

void CrowdStore::regain_sight_of(const Strided<Vec2>& values) {
    note_unlisted(values.indices(), Unlisted::positions);
    unseen_.for_each_in(values.first, values.count, [&](std::uint32_t index) {
        const Vec2 position = arrays_.positions[index] = values.value_for(index);
        if (!std::isfinite(position.x) || !std::isfinite(position.y)) {
            recheck(index);
        }
    });
    unseen_.erase_range(values.first, values.count);
    displace_emitters(values.indices());
}

void CrowdStore::mark_all_unsent() {
    motions_.table().texels().unsent.insert_range(0, motions_.table().texels().size());
    unseen_.clear();
    for (ResidentRows* rows : arrays_.all()) {
        rows->unsent.insert_range(0, rows->size());
    }
    for (std::size_t column = 0; column < column_count; ++column) {
        columns_.texels(column).unsent.insert_range(0, columns_.texels(column).size());
    }
}

} // namespace flipbook::detail
