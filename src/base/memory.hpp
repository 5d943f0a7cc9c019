#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace flipbook::detail {

/// Arrays reach the shaders as integer textures, whose texels have this many bytes unless a row needs fewer.
constexpr std::size_t texel_bytes = 16;

struct alignas(texel_bytes) RawTexel {
    std::array<std::byte, texel_bytes> bytes;
};

constexpr std::size_t texels_for(std::size_t bytes) {
    return (bytes + texel_bytes - 1) / texel_bytes;
}

/// Unlike `==`, it takes a NaN to equal itself.
template <class Value> bool same_bits(const Value& a, const Value& b) {
    if constexpr (std::is_integral_v<Value>) {
        return a == b;
    } else {
        using Bits = std::array<std::uint32_t, sizeof(Value) / sizeof(std::uint32_t)>;
        const auto first = std::bit_cast<Bits>(a);
        const auto second = std::bit_cast<Bits>(b);
        // Comparing the arrays would call memcmp.
        std::uint32_t difference = 0;
        for (std::size_t i = 0; i < first.size(); ++i) {
            difference |= first[i] ^ second[i];
        }
        return difference == 0;
    }
}

/// Where sample `i` of `samples` lies in an array of `count`. They are spread evenly, in no step that a pattern in the
/// array could share.
constexpr std::size_t sample_index(std::size_t i, std::size_t samples, std::size_t count) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B9;
    const auto fraction = static_cast<std::uint32_t>(i * golden_ratio);
    return count <= samples ? i : static_cast<std::size_t>(std::uint64_t{fraction} * count >> 32);
}

/// Room that is reused from frame to frame. It is never cleared, so untouched pages cost nothing.
template <class T> class Scratch {
public:
    /// Growing loses the contents.
    T* room_for(std::size_t count) {
        if (count > capacity_) {
            items_.reset();
            const std::size_t grown = std::max(count, capacity_ + capacity_ / 2);
            capacity_ = 0;
            items_.reset(new T[grown]);
            capacity_ = grown;
        }
        return items_.get();
    }

private:
    std::unique_ptr<T[]> items_;
    std::size_t capacity_ = 0;
};

} // namespace flipbook::detail
