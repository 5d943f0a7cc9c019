#pragma once

#include "render/view.hpp"

namespace flipbook::detail {

/// The order that a draw asks for. Sprites that tie go by their indices.
struct ListOrder {
    bool by_layer = false;
    /// As `DrawJob::sort_axis`.
    Vec3 axis{};

    [[nodiscard]] bool by_position() const { return axis != Vec3{}; }
    [[nodiscard]] bool sorts() const { return by_layer || by_position(); }
    bool operator==(const ListOrder&) const = default;
};

} // namespace flipbook::detail
