#include "batch/sort.hpp"

#include <array>
#include <numeric>

namespace flipbook::detail {
namespace {

struct Columns {
    std::uint32_t* indices;
    std::uint32_t* keys;
};

/// Leaves the result in `from`. Only the bits that differ between keys cost a pass.
template <class Key> void sort_by(Columns& from, Columns& to, std::size_t count, Key key_of) {
    constexpr int digit_bits = 11;
    constexpr std::uint32_t digit_mask = (1U << digit_bits) - 1;
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;
    std::uint32_t varying = 0;
    const std::uint32_t first = key_of(from.indices[0]);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t key = key_of(from.indices[i]);
        from.keys[i] = key;
        lowest = std::min(lowest, key);
        highest = std::max(highest, key);
        varying |= key ^ first;
    }
    for (int shift = std::countr_zero(varying); shift < 32 && ((highest - lowest) >> shift) != 0; shift += digit_bits) {
        std::array<std::uint32_t, digit_mask + 1> places{};
        const auto digit = [&](std::uint32_t key) { return ((key - lowest) >> shift) & digit_mask; };
        for (std::size_t i = 0; i < count; ++i) {
            ++places[digit(from.keys[i])];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t place = places[digit(from.keys[i])]++;
            to.keys[place] = from.keys[i];
            to.indices[place] = from.indices[i];
        }
        std::swap(from, to);
    }
}

} // namespace

const std::uint32_t* Sorter::sort(std::span<const Sprite> sprites, std::span<std::uint32_t> order, Sort sort,
                                  bool layered) {
    if (order.size() < 2 || (sort == Sort::layer && !layered)) {
        return order.data();
    }
    std::uint32_t* room = room_.room_for(3 * sprites.size());
    Columns from{order.data(), room};
    Columns to{room + order.size(), room + 2 * order.size()};
    if (sort != Sort::layer) {
        sort_by(from, to, order.size(), [&](std::uint32_t i) { return depth_key(sprites[i], sort); });
    }
    if (layered) {
        sort_by(from, to, order.size(),
                [&](std::uint32_t i) { return static_cast<std::uint32_t>(sprites[i].layer + 0x8000); });
    }
    return from.indices;
}

} // namespace flipbook::detail
