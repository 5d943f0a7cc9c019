#include "render/crowd/motion_table.hpp"

#include "base/message.hpp"

#include <cstring>

namespace flipbook::detail {

TableRange MotionTable::allocate(std::size_t count) {
    SizeClass& alike = by_size_[count];
    if (!alike.free.empty()) {
        const TableRange reused = range_of(alike.free.back(), count);
        alike.free.pop_back();
        return reused;
    }
    const std::size_t left_in_page = page_rows - texels_.size() % page_rows;
    const std::size_t first = texels_.size() + (count <= most_unbroken && count > left_in_page ? left_in_page : 0);
    if (first + count > most_texels_) {
        fail(ErrorCode::over_limit, "the crowd's motions and emitters are past the ", most_texels_ * texel_bytes,
             " bytes that this device's textures hold");
    }
    reserver_(first + count);
    if (first + count > capacity_) {
        const std::size_t grown = first + count + std::min(first, page_rows);
        texels_.reserve(grown);
        capacity_ = grown;
    }
    alike.free.reserve(std::bit_ceil(alike.made + 1));
    ++alike.made;
    while (texels_.size() < first + count) {
        texels_.append({});
    }
    return range_of(first, count);
}

void MotionTable::release(TableRange range) {
    if (range.count > 0) {
        by_size_.find(range.count)->second.free.push_back(range.first);
    }
}

void MotionTable::clear() {
    texels_.truncate(0);
    by_size_.clear();
}

void MotionTable::write(std::size_t first, std::span<const std::byte> bytes) {
    for (std::size_t i = 0; i < bytes.size() / texel_bytes; ++i) {
        RawTexel texel;
        std::memcpy(&texel, &bytes[i * texel_bytes], texel_bytes);
        texels_.set(first + i, texel);
    }
}

} // namespace flipbook::detail
