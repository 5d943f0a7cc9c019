#pragma once

#include "render/crowd/paged_array.hpp"

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace flipbook::detail {

/// The texels of a crowd's motions, emitters and trails. Records come in few sizes, and are born and die all the time,
/// so each size has a list of free places.
class MotionTable {
public:
    /// A record of up to this many texels lies in one page, so the CPU can read it where it is.
    static constexpr std::size_t most_unbroken = 64;

    explicit MotionTable(std::size_t most_texels) : most_texels_(most_texels) {}

    /// Throws, and changes nothing, if the device cannot hold it.
    TableRange allocate(std::size_t count);
    /// Before the table grows, it gives this the texels that it will have. That may throw.
    void set_reserver(std::function<void(std::size_t)> reserver) { reserver_ = std::move(reserver); }
    /// It does not throw.
    void release(TableRange range);
    void clear();
    /// Only the texels that differ become unsent.
    void write(std::size_t first, std::span<const std::byte> bytes);

    [[nodiscard]] const RawTexel* at(std::size_t texel) const { return &texels_[texel]; }
    [[nodiscard]] ResidentRows& texels() { return texels_; }

private:
    struct SizeClass {
        /// It has room for every record of this size, so that releasing needs no memory.
        std::vector<std::uint32_t> free;
        std::size_t made = 0;
    };

    std::size_t most_texels_;
    std::function<void(std::size_t)> reserver_ = [](std::size_t /*texels*/) {};
    ResidentArray<RawTexel> texels_;
    std::size_t capacity_ = 0;
    std::unordered_map<std::size_t, SizeClass> by_size_;
};

} // namespace flipbook::detail
