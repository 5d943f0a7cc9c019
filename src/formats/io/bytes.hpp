#pragma once

#include <cstdint>
#include <string_view>

// Numbers of up to four bytes. Bytes past the end count as zeros.
namespace flipbook::detail {

constexpr std::uint32_t byte_at(std::string_view data, std::size_t at) {
    return at < data.size() ? static_cast<unsigned char>(data[at]) : 0;
}

constexpr std::uint32_t big_endian_at(std::string_view data, std::size_t at, std::size_t count = 4) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        value = value << 8 | byte_at(data, at + i);
    }
    return value;
}

constexpr std::uint32_t little_endian_at(std::string_view data, std::size_t at, std::size_t count = 4) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        value |= byte_at(data, at + i) << 8 * i;
    }
    return value;
}

constexpr int clamped_to_int(std::uint32_t value) {
    return value > INT32_MAX ? INT32_MAX : static_cast<int>(value);
}

} // namespace flipbook::detail
