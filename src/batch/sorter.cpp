#include "batch/sorter.hpp"

#include <array>
#include <cstring>
#include <numeric>
#include <utility>

namespace flipbook::detail {
namespace {

/// The depth sort first deals the rows into buckets by their keys' top bits, and then sorts each bucket while it
/// is in the cache.
constexpr int most_bucket_bits = 9;
constexpr std::size_t most_buckets = std::size_t{1} << most_bucket_bits;
constexpr int rows_a_bucket_bits = 11;
constexpr int most_digit_bits = 11;
constexpr std::size_t short_bucket = 32;

struct KeyedRow {
    std::uint32_t row;
    std::uint32_t key;
};

void insertion_sort(std::span<KeyedRow> rows, std::uint32_t* out) {
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const KeyedRow moved = rows[i];
        std::size_t place = i;
        for (; place > 0 && rows[place - 1].key > moved.key; --place) {
            rows[place] = rows[place - 1];
        }
        rows[place] = moved;
    }
    std::transform(rows.begin(), rows.end(), out, [](KeyedRow keyed) { return keyed.row; });
}

/// Sorts by the low `bits` of the keys, two digits to a sweep over the rows.
void sort_bucket(std::span<KeyedRow> rows, int bits, KeyedRow* spare, std::uint32_t* out) {
    if (rows.size() <= short_bucket) {
        insertion_sort(rows, out);
        return;
    }
    const int widest = std::min(most_digit_bits, static_cast<int>(std::bit_width(rows.size())));
    const int sweeps = std::max((bits + 2 * widest - 1) / (2 * widest), 1);
    const int digit_bits = (bits + 2 * sweeps - 1) / (2 * sweeps);
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::uint32_t, std::size_t{1} << most_digit_bits> low_places;
    std::array<std::uint32_t, std::size_t{1} << most_digit_bits> high_places;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        const int low_shift = std::min(2 * sweep * digit_bits, 31);
        const int high_shift = std::min(low_shift + digit_bits, 31);
        std::fill_n(low_places.begin(), mask + 1, 0);
        std::fill_n(high_places.begin(), mask + 1, 0);
        for (const KeyedRow keyed : rows) {
            ++low_places[keyed.key >> low_shift & mask];
            ++high_places[keyed.key >> high_shift & mask];
        }
        std::exclusive_scan(low_places.begin(), low_places.begin() + mask + 1, low_places.begin(), 0U);
        std::exclusive_scan(high_places.begin(), high_places.begin() + mask + 1, high_places.begin(), 0U);
        for (const KeyedRow keyed : rows) {
            spare[low_places[keyed.key >> low_shift & mask]++] = keyed;
        }
        for (const KeyedRow keyed : std::span(spare, rows.size())) {
            rows[high_places[keyed.key >> high_shift & mask]++] = keyed;
        }
    }
    std::transform(rows.begin(), rows.end(), out, [](KeyedRow keyed) { return keyed.row; });
}

} // namespace

void Sorter::reserve(std::size_t count, bool with_depth_keys) {
    capacity_ = count;
    layers_ = layer_room_.room_for(count);
    depth_keys_ = with_depth_keys ? key_room_.room_for(count) : nullptr;
}

const std::uint32_t* Sorter::sort(std::size_t count, const SortRanges& ranges, std::uint32_t* out) {
    std::uint32_t* by_depth = nullptr;
    if (ranges.depth_keys.varies()) {
        // The keys have been dealt by the time that the first row is written over them.
        by_depth = out != nullptr && !ranges.layers.varies() ? out : reinterpret_cast<std::uint32_t*>(depth_keys_);
        sort_by_depth(count, ranges.depth_keys, by_depth);
    }
    if (!ranges.layers.varies()) {
        return by_depth;
    }
    const std::uint32_t* order = sort_by_layer(count, ranges.layers, by_depth);
    return out != nullptr ? static_cast<std::uint32_t*>(std::memcpy(out, order, count * sizeof *out)) : order;
}

void Sorter::sort_by_depth(std::size_t count, KeyRange range, std::uint32_t* out) {
    const int bucket_bits =
        std::clamp(static_cast<int>(std::bit_width(count)) - rows_a_bucket_bits, 1, most_bucket_bits);
    const int low_bits = std::max(range.bits() - bucket_bits, 0);
    const std::size_t buckets = std::size_t{1} << bucket_bits;
    const std::size_t parts = workers_.parts_for(count);
    auto* const rows = reinterpret_cast<KeyedRow*>(pair_room_.room_for(2 * capacity_));
    auto* const spare = reinterpret_cast<KeyedRow*>(bucket_room_.room_for(2 * capacity_));
    std::uint32_t* const counts = bucket_counts_.room_for(workers_.count() * most_buckets);
    const auto key_of = [keys = depth_keys_, lowest = static_cast<std::uint32_t>(range.lowest)](std::size_t row) {
        return static_cast<std::uint32_t>(keys[row]) - lowest;
    };
    workers_.run(parts, [=](std::size_t part) {
        std::uint32_t* own = counts + part * most_buckets;
        std::fill_n(own, buckets, 0);
        for (std::size_t row = count * part / parts, end = count * (part + 1) / parts; row < end; ++row) {
            ++own[key_of(row) >> low_bits];
        }
    });
    std::array<std::uint32_t, most_buckets + 1> starts{};
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        std::uint32_t place = starts[bucket];
        for (std::size_t part = 0; part < parts; ++part) {
            place += std::exchange(counts[part * most_buckets + bucket], place);
        }
        starts[bucket + 1] = place;
    }
    workers_.run(parts, [=](std::size_t part) {
        std::array<std::uint32_t, most_buckets> places;
        std::copy_n(counts + part * most_buckets, buckets, places.begin());
        for (std::size_t row = count * part / parts, end = count * (part + 1) / parts; row < end; ++row) {
            const std::uint32_t key = key_of(row);
            rows[places[key >> low_bits]++] = {static_cast<std::uint32_t>(row), key};
        }
    });
    workers_.run(parts, [&](std::size_t part) {
        const auto first_from = [&](std::size_t share) {
            return std::lower_bound(starts.data(), starts.data() + buckets, count * share / parts);
        };
        const std::uint32_t* first = first_from(part);
        for (const std::uint32_t *start = first, *end = first_from(part + 1); start != end; ++start) {
            sort_bucket({rows + start[0], rows + start[1]}, low_bits, spare + *first, out + start[0]);
        }
    });
}

const std::uint32_t* Sorter::sort_by_layer(std::size_t count, KeyRange range, const std::uint32_t* order) {
    constexpr int digit_bits = 8;
    std::uint32_t* out = pair_room_.room_for(2 * capacity_);
    for (int shift = 0; shift < range.bits(); shift += digit_bits, order = out, out += count) {
        std::array<std::uint32_t, std::size_t{1} << digit_bits> places{};
        const auto digit_of = [&](std::size_t row) { return ((layers_[row] - range.lowest) >> shift) & 0xFF; };
        for (std::size_t row = 0; row < count; ++row) {
            ++places[digit_of(row)];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (std::size_t i = 0; i < count; ++i) {
            const auto row = static_cast<std::uint32_t>(order != nullptr ? order[i] : i);
            out[places[digit_of(row)]++] = row;
        }
    }
    return order;
}

} // namespace flipbook::detail
