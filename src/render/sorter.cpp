#include "render/sorter.hpp"

#include <hwy/cache_control.h>

#include <array>
#include <cstring>
#include <numeric>
#include <utility>

namespace flipbook::detail {
namespace {

// The depth sort counts the rows in fine bins by their keys' top bits, joins neighbouring bins into buckets of about
// equal size, deals the rows into those, and sorts each bucket while it is in the cache. Fixed buckets would not
// do: the bits of floats spend most of their range near zero, where few sprites are.
constexpr int most_bin_bits = 15;
constexpr std::size_t most_bins = std::size_t{1} << most_bin_bits;
constexpr std::size_t least_bucket_rows = 4096;
constexpr std::size_t most_buckets = 256;

/// Dealing fetches the next cache line of a bucket before it is needed.
constexpr std::size_t prefetch_rows = 8;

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

/// Sorts by `key - lowest`, which has `bits` bits, two digits to a sweep over the rows.
void sort_bucket(std::span<KeyedRow> rows, std::uint32_t lowest, int bits, KeyedRow* spare, std::uint32_t* out) {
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
    for (int sweep = 1; sweep <= sweeps; ++sweep, lowest = 0) {
        std::fill_n(low_places.begin(), mask + 1, 0);
        std::fill_n(high_places.begin(), mask + 1, 0);
        for (const KeyedRow keyed : rows) {
            ++low_places[(keyed.key - lowest) & mask];
            ++high_places[(keyed.key - lowest) >> digit_bits & mask];
        }
        std::exclusive_scan(low_places.begin(), low_places.begin() + mask + 1, low_places.begin(), 0U);
        std::exclusive_scan(high_places.begin(), high_places.begin() + mask + 1, high_places.begin(), 0U);
        // Each pass drops the digit that it has used.
        for (const KeyedRow keyed : rows) {
            spare[low_places[(keyed.key - lowest) & mask]++] = {keyed.row, (keyed.key - lowest) >> digit_bits};
        }
        if (sweep < sweeps) {
            for (const KeyedRow keyed : std::span(spare, rows.size())) {
                rows[high_places[keyed.key & mask]++] = {keyed.row, keyed.key >> digit_bits};
            }
        }
    }
    // `out` may be the driver's memory, which is slow unless it is written in order.
    auto* const sorted = reinterpret_cast<std::uint32_t*>(rows.data());
    for (const KeyedRow keyed : std::span(spare, rows.size())) {
        sorted[high_places[keyed.key]++] = keyed.row;
    }
    std::copy_n(sorted, rows.size(), out);
}

struct Buckets {
    /// With one more, for the end of the last.
    std::array<std::uint32_t, most_buckets + 1> first_rows;
    std::array<std::uint32_t, most_buckets> first_bins;
    std::array<std::uint32_t, most_buckets> last_bins;
    std::size_t count = 0;
};

/// `bin_counts` has a table of `bins` for each part. Each part gets its first place in each bucket.
void plan_buckets(std::size_t rows, std::size_t bins, std::size_t parts, const std::uint32_t* bin_counts,
                  std::uint16_t* bucket_of_bin, std::uint32_t* places, Buckets& buckets) {
    // A bucket ends before the bin that would overfill it, so any two together hold more than this.
    const std::size_t aim = std::max(least_bucket_rows, 2 * rows / (most_buckets - 2));
    std::size_t filled = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        std::size_t in_bin = 0;
        for (std::size_t part = 0; part < parts; ++part) {
            in_bin += bin_counts[part * bins + bin];
        }
        if (in_bin == 0) {
            continue;
        }
        if (buckets.count == 0 || filled + in_bin > aim) {
            buckets.first_bins[buckets.count] = static_cast<std::uint32_t>(bin);
            for (std::size_t part = 0; part < parts; ++part) {
                places[part * most_buckets + buckets.count] = 0;
            }
            ++buckets.count;
            filled = 0;
        }
        const std::size_t bucket = buckets.count - 1;
        filled += in_bin;
        bucket_of_bin[bin] = static_cast<std::uint16_t>(bucket);
        buckets.last_bins[bucket] = static_cast<std::uint32_t>(bin);
        for (std::size_t part = 0; part < parts; ++part) {
            places[part * most_buckets + bucket] += bin_counts[part * bins + bin];
        }
    }
    std::uint32_t place = 0;
    for (std::size_t bucket = 0; bucket < buckets.count; ++bucket) {
        buckets.first_rows[bucket] = place;
        for (std::size_t part = 0; part < parts; ++part) {
            place += std::exchange(places[part * most_buckets + bucket], place);
        }
    }
    buckets.first_rows[buckets.count] = place;
}

} // namespace

void Sorter::reserve(std::size_t count, std::uint32_t* lent) {
    capacity_ = count;
    layers_ = layer_room_.room_for(count);
    depth_keys_ = lent != nullptr ? reinterpret_cast<DepthKey*>(lent) : key_room_.room_for(count);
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
    const int bin_bits = std::clamp(static_cast<int>(std::bit_width(count)) - 4, 1, most_bin_bits);
    const int low_bits = std::max(range.bits() - bin_bits, 0);
    const std::size_t bins = std::size_t{1} << bin_bits;
    const std::size_t parts = workers_.parts_for(count);
    auto* const rows = reinterpret_cast<KeyedRow*>(pair_room_.room_for(2 * (capacity_ + prefetch_rows)));
    auto* const spare = reinterpret_cast<KeyedRow*>(bucket_room_.room_for(2 * capacity_));
    std::uint32_t* const bin_counts = counter_room_.room_for(workers_.count() * (most_bins + most_buckets));
    std::uint32_t* const first_places = bin_counts + workers_.count() * most_bins;
    std::uint16_t* const bucket_of_bin = bucket_number_room_.room_for(most_bins);
    const auto key_of = [keys = depth_keys_, lowest = static_cast<std::uint32_t>(range.lowest)](std::size_t row) {
        return static_cast<std::uint32_t>(keys[row]) - lowest;
    };
    // The tasks work on copies of what they capture, which the compiler can then keep in registers.
    workers_.run(parts, [=](std::size_t part) {
        const auto key = key_of;
        const int shift = low_bits;
        std::uint32_t* own = bin_counts + part * bins;
        std::fill_n(own, bins, 0);
        for (std::size_t row = count * part / parts, end = count * (part + 1) / parts; row < end; ++row) {
            ++own[key(row) >> shift];
        }
    });
    Buckets buckets;
    plan_buckets(count, bins, parts, bin_counts, bucket_of_bin, first_places, buckets);
    workers_.run(parts, [=](std::size_t part) {
        const auto key = key_of;
        const int shift = low_bits;
        std::uint32_t* places = first_places + part * most_buckets;
        for (std::size_t row = count * part / parts, end = count * (part + 1) / parts; row < end; ++row) {
            const KeyedRow keyed{static_cast<std::uint32_t>(row), key(row)};
            KeyedRow* place = rows + places[bucket_of_bin[keyed.key >> shift]]++;
            *place = keyed;
            hwy::Prefetch(place + prefetch_rows);
        }
    });
    workers_.run(parts, [&](std::size_t part) {
        const std::uint32_t* starts = buckets.first_rows.data();
        const auto first_of = [&](std::size_t share) {
            return std::lower_bound(starts, starts + buckets.count, count * share / parts) - starts;
        };
        const std::ptrdiff_t first = first_of(part);
        for (std::ptrdiff_t bucket = first, end = first_of(part + 1); bucket < end; ++bucket) {
            const int bits =
                low_bits + static_cast<int>(std::bit_width(buckets.last_bins[bucket] - buckets.first_bins[bucket]));
            sort_bucket({rows + starts[bucket], rows + starts[bucket + 1]}, buckets.first_bins[bucket] << low_bits,
                        bits, spare + starts[first], out + starts[bucket]);
        }
    });
}

const std::uint32_t* Sorter::sort_by_layer(std::size_t count, KeyRange range, const std::uint32_t* order) {
    constexpr int digit_bits = 8;
    std::uint32_t* out = pair_room_.room_for(2 * (capacity_ + prefetch_rows));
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
