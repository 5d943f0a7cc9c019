#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace flipbook::detail {

struct TableRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// One array that all sheets share, so that a kernel or a shader finds any row by one index.
/// Each sheet holds a range of it, which never moves.
template <class Row> class RangeTable {
public:
    TableRange allocate(std::size_t wanted) {
        const auto count = static_cast<std::uint32_t>(wanted);
        const auto best = gaps_by_size_.lower_bound({count, 0});
        if (best == gaps_by_size_.end()) {
            rows_.resize(rows_.size() + count);
            return {static_cast<std::uint32_t>(rows_.size()) - count, count};
        }
        const TableRange gap{best->second, best->first};
        drop_gap(gap);
        add_gap({gap.first + count, gap.count - count});
        return {gap.first, count};
    }

    void release(TableRange range) {
        if (range.count == 0) {
            return;
        }
        if (const auto after = gaps_.find(range.first + range.count); after != gaps_.end()) {
            range.count += after->second;
            drop_gap({after->first, after->second});
        }
        if (auto before = gaps_.lower_bound(range.first); before != gaps_.begin()) {
            --before;
            if (before->first + before->second == range.first) {
                range = {before->first, before->second + range.count};
                drop_gap({before->first, before->second});
            }
        }
        if (range.first + range.count == rows_.size()) {
            rows_.resize(range.first);
        } else {
            add_gap(range);
        }
    }

    [[nodiscard]] std::span<Row> operator[](TableRange range) { return {rows_.data() + range.first, range.count}; }
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }

private:
    void add_gap(TableRange gap) {
        if (gap.count > 0) {
            gaps_.emplace(gap.first, gap.count);
            gaps_by_size_.emplace(gap.count, gap.first);
        }
    }
    void drop_gap(TableRange gap) {
        gaps_.erase(gap.first);
        gaps_by_size_.erase({gap.count, gap.first});
    }

    std::vector<Row> rows_;
    std::map<std::uint32_t, std::uint32_t> gaps_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> gaps_by_size_;
};

} // namespace flipbook::detail
