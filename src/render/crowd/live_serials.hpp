#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace flipbook::detail {

/// Gives out the serials of a crowd's ids, and remembers most of those that are still live, in a bit each. A sprite's
/// own record has the last word, but among millions that is far away in memory, and this is not.
class LiveSerials {
public:
    void reserve(std::size_t sprites) {
        constexpr std::size_t generations = 4;
        if (const std::size_t size = std::bit_ceil(generations * sprites / batch_size); size > batches_.size()) {
            for (const Batch batch : std::exchange(batches_, std::vector<Batch>(size))) {
                if (batch.live != 0) {
                    batches_[place_of(batch.number)] = batch;
                }
            }
            next_ = 0;
        }
    }

    /// It is never 0.
    std::uint32_t issue() {
        // Shared by all crowds, so that one's id is stale in another. Sheets count apart: sprites come and go far
        // faster.
        static std::atomic<std::uint32_t> taken{0};
        if (next_ % batch_size == 0) {
            const std::uint32_t number = taken.fetch_add(batch_size) / batch_size;
            batches_[place_of(number)] = {number, 0};
            next_ = number * batch_size + 1;
        }
        batches_[place_of(next_ / batch_size)].live |= bit_of(next_);
        return next_++;
    }
    void retire(std::uint32_t serial) {
        Batch& batch = batches_[place_of(serial / batch_size)];
        batch.live &= batch.number == serial / batch_size ? ~bit_of(serial) : ~0U;
    }
    void retire_all() {
        std::fill(batches_.begin(), batches_.end(), Batch{});
        next_ = 0;
    }

    /// If false, it may still be live.
    [[nodiscard]] bool knows(std::uint32_t serial) const {
        const Batch batch = batches_[place_of(serial / batch_size)];
        return batch.number == serial / batch_size && (batch.live & bit_of(serial)) != 0;
    }

private:
    /// The first serial of each is not used.
    static constexpr std::uint32_t batch_size = 32;
    struct Batch {
        std::uint32_t number = 0;
        std::uint32_t live = 0;
    };

    static std::uint32_t bit_of(std::uint32_t serial) { return 1U << serial % batch_size; }
    [[nodiscard]] std::size_t place_of(std::uint32_t number) const { return number & (batches_.size() - 1); }

    std::vector<Batch> batches_{1};
    std::uint32_t next_ = 0;
};

} // namespace flipbook::detail
