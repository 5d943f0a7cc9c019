#pragma once

#include <atomic>
#include <cstdint>

namespace flipbook::detail {

/// Numbers for ids, from any thread. It skips 0, which stands for no id.
class SerialCounter {
public:
    /// The first of `count` numbers in a row.
    std::uint32_t next(std::uint32_t count = 1) {
        const std::uint32_t before = last_.fetch_add(count);
        const bool wraps = before + count < before;
        return wraps ? next(count) : before + 1;
    }

private:
    std::atomic<std::uint32_t> last_{0};
};

} // namespace flipbook::detail
