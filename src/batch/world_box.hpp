#pragma once

#include <array>
#include <limits>

namespace flipbook::detail {

using Vec3 = std::array<float, 3>;

/// A box of the world, with its edges along the axes. By default it has no end.
struct WorldBox {
    static constexpr float endless = std::numeric_limits<float>::infinity();

    Vec3 low{-endless, -endless, -endless};
    Vec3 high{endless, endless, endless};
};

/// The kernels add in this order too, so that every path ties the same sprites.
constexpr float dot(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

} // namespace flipbook::detail
