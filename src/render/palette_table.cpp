#include "render/palette_table.hpp"

#include "base/message.hpp"
#include "render/atlas/sheet_store.hpp"

namespace flipbook::detail {
namespace {

/// The fragment shader tries each in turn.
constexpr std::size_t most_swaps = 256;
/// A row's number reaches the fragment shader as an interpolated float.
constexpr std::size_t most_palette_rows = std::size_t{1} << 20;

} // namespace

PaletteId PaletteTable::add(std::span<const ColorSwap> swaps) {
    if (swaps.size() > most_swaps) {
        fail(ErrorCode::over_limit, "a palette has ", swaps.size(), " swaps, and the limit is ", most_swaps);
    }
    const TableRange range = table_.allocate(swaps.size() + 1);
    if (row_count() > most_palette_rows) {
        table_.release(range);
        fail(ErrorCode::over_limit, "a renderer holds at most ", most_palette_rows,
             " palettes and swaps together; remove some palettes first");
    }
    const PaletteId id = Access::palette_id(range.first, next_serial());
    const std::span<Row> rows = table_[range];
    rows[0] = {range.count - 1, Access::serial(id)};
    std::transform(swaps.begin(), swaps.end(), rows.begin() + 1, [](ColorSwap swap) {
        // This tells a swap from a header, when a stale id leads to it.
        swap.from.a = 255;
        return std::bit_cast<Row>(swap);
    });
    unsent_.insert_range(range.first, range.count);
    return id;
}

bool PaletteTable::contains(PaletteId id) const {
    const std::uint32_t first = Access::row(id);
    return id != PaletteId{} && first < row_count() && table_.rows()[first][1] == Access::serial(id) &&
           table_.rows()[first][0] <= most_swaps;
}

void PaletteTable::remove(PaletteId id) {
    if (const std::uint32_t first = Access::row(id); contains(id)) {
        unsent_.insert(first);
        table_.release({first, std::exchange(table_[{first, 1}][0], {})[0] + 1});
    }
}

Color PaletteTable::swapped(PaletteId id, Color color) const {
    const std::uint32_t count = contains(id) ? table_.rows()[Access::row(id)][0] : 0;
    for (std::uint32_t row = 1; row <= count; ++row) {
        const auto [from, to] = std::bit_cast<ColorSwap>(table_.rows()[Access::row(id) + row]);
        if (from == Color{color.r, color.g, color.b}) {
            return {to.r, to.g, to.b, static_cast<std::uint8_t>((to.a * color.a + 127) / 255)};
        }
    }
    return color;
}

void PaletteTable::bind(BindingGuard& bindings) {
    if (!texture_) {
        texture_.emplace(gl_, limits_, palette_unit, sizeof(Row));
    }
    texture_->send(table_.rows(), unsent_, bindings);
}

} // namespace flipbook::detail
