#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace flipbook::detail {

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
