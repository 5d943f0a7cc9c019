#pragma once

#include <atomic>
#include <cstdint>

namespace flipbook::detail {

/// Numbers for ids, from any thread. It skips 0, which stands for no id.
class SerialCounter {
public:
    std::uint32_t next() {
        const std::uint32_t serial = ++last_;
        return serial != 0 ? serial : ++last_;
    }

private:
    std::atomic<std::uint32_t> last_{0};
};

} // namespace flipbook::detail
