#pragma once

#include <flipbook/sheet_options.hpp>

#include <bit>
#include <cstdint>

namespace flipbook::detail {

/// What a draw must know of the sheets that it shows, all together: their filters, and whether any is a render target
/// or has distance fields.
class SheetTraits {
public:
    static constexpr std::uint32_t all_bits = 127;

    SheetTraits() = default;
    explicit SheetTraits(std::uint32_t bits) : bits_(bits & all_bits) {}
    SheetTraits(std::optional<Filter> filter, bool is_target, bool has_fields = false)
        : bits_((filter ? bit_of(*filter) : draws_filter) | (is_target ? target : 0) | (has_fields ? fields : 0)) {}

    /// A little more than the radius, with these as its lowest bits. The kernels then get both in one load.
    [[nodiscard]] float folded_into(float radius) const {
        return std::bit_cast<float>(((std::bit_cast<std::uint32_t>(radius) | all_bits) + 1) | bits_);
    }
    SheetTraits& operator|=(SheetTraits other) {
        bits_ |= other.bits_;
        return *this;
    }

    [[nodiscard]] bool has_target() const { return (bits_ & target) != 0; }
    [[nodiscard]] bool has_fields() const { return (bits_ & fields) != 0; }
    [[nodiscard]] bool has_own(Filter filter) const { return (bits_ & bit_of(filter)) != 0; }
    /// With `filters_differ`, for a draw that has that filter. Later filters need more of a shader.
    [[nodiscard]] Filter last_filter(Filter of_draw) const {
        return static_cast<Filter>(std::bit_width(filters_in(of_draw)) - 1);
    }
    [[nodiscard]] bool filters_differ(Filter of_draw) const { return !std::has_single_bit(filters_in(of_draw)); }

private:
    static constexpr std::uint32_t draws_filter = 16, target = 32, fields = 64;
    static constexpr std::uint32_t bit_of(Filter filter) { return 1U << (static_cast<unsigned>(filter) & 3); }
    [[nodiscard]] std::uint32_t filters_in(Filter of_draw) const {
        const std::uint32_t own = bits_ & (draws_filter - 1);
        return own | (own == 0 || (bits_ & draws_filter) != 0 ? bit_of(of_draw) : 0);
    }

    std::uint32_t bits_ = 0;
};

} // namespace flipbook::detail
