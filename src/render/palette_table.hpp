#pragma once

#include "render/mirror_texture.hpp"

namespace flipbook::detail {

/// A renderer's palettes, and the GPU's copy of them. Each is a header of its count and serial, and then its swaps.
class PaletteTable {
public:
    PaletteTable(const Device& gl, const DeviceLimits& limits) : gl_(gl), limits_(limits) {}

    /// These three make no GL call.
    PaletteId add(std::span<const ColorSwap> swaps);
    void remove(PaletteId id);
    [[nodiscard]] Color swapped(PaletteId id, Color color) const;

    /// Sends what has changed, and leaves the texture bound.
    void bind(BindingGuard& bindings);
    [[nodiscard]] std::size_t row_count() const { return table_.rows().size(); }
    /// For a new context.
    void restart() { texture_.reset(); }

private:
    using Row = std::array<std::uint32_t, 2>;

    [[nodiscard]] bool contains(PaletteId id) const;

    const Device& gl_;
    const DeviceLimits& limits_;
    RangeTable<Row> table_;
    RowSet unsent_;
    /// Made when a draw first needs it.
    std::optional<MirrorTexture> texture_;
};

} // namespace flipbook::detail
