#pragma once

#include "base/pixels.hpp"

#include <flipbook/level_parts.hpp>

#include <bitset>
#include <map>
#include <span>

namespace flipbook::detail {

/// A number for each cell of an endless grid, 0 unless set. Only the squares that hold others take memory.
class CellStore {
public:
    static constexpr int block_shift = 5;
    static constexpr int block_side = 1 << block_shift;
    static constexpr int block_cells = block_side * block_side;

    [[nodiscard]] std::uint32_t at(LevelCell cell) const {
        const auto found = blocks_.find(key_of(cell));
        return found != blocks_.end() ? found->second.numbers[place_of(cell)] : 0;
    }
    [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }

    /// These two are for loading. `numbers` is the cells from `first` to the right. `check` follows each
    /// block that it writes to.
    void put(LevelCell cell, std::uint32_t number) { blocks_[key_of(cell)].numbers[place_of(cell)] = number; }
    template <class Check> void put_row(LevelCell first, std::span<const std::uint32_t> numbers, Check check) {
        while (!numbers.empty()) {
            const auto room = static_cast<std::size_t>(block_side - (first.x & (block_side - 1)));
            const std::span run = numbers.first(std::min(room, numbers.size()));
            if (std::any_of(run.begin(), run.end(), [](std::uint32_t number) { return number != 0; })) {
                std::copy(run.begin(), run.end(), &blocks_[key_of(first)].numbers[place_of(first)]);
                check();
            }
            first.x += static_cast<int>(run.size());
            numbers = numbers.subspan(run.size());
        }
    }

    /// As `put`, and `for_each_change` then visits the cell.
    void change(LevelCell cell, std::uint32_t number) {
        Block& block = blocks_[key_of(cell)];
        block.numbers[place_of(cell)] = number;
        block.changed.set(place_of(cell));
    }
    template <class Visit> void for_each_change(Visit visit) const {
        for (const auto& [key, block] : blocks_) {
            for (int place = block.changed.any() ? 0 : block_cells; place < block_cells; ++place) {
                if (block.changed[place]) {
                    visit(LevelCell{key.second * block_side + place % block_side,
                                    key.first * block_side + place / block_side},
                          block.numbers[place]);
                }
            }
        }
    }

    /// Visits each run of cells that has memory, with its first cell, row by row. The empty parts cost nothing.
    template <class Visit> void for_each_run(Rect cells, Visit visit) const {
        const LevelCell end{cells.x + cells.width, cells.y + cells.height};
        const Key low = key_of({cells.x, cells.y});
        const Key high = key_of({end.x - 1, end.y - 1});
        for (auto next = is_empty(cells) ? blocks_.end() : blocks_.lower_bound(low);
             next != blocks_.end() && next->first <= high;) {
            const int row = next->first.first;
            const auto first = blocks_.lower_bound({row, low.second});
            const auto last = blocks_.upper_bound({row, high.second});
            for (int y = std::max(cells.y, row * block_side); y < std::min(end.y, (row + 1) * block_side); ++y) {
                for (auto block = first; block != last; ++block) {
                    const LevelCell start{std::max(cells.x, block->first.second * block_side), y};
                    const int count = std::min(end.x, (block->first.second + 1) * block_side) - start.x;
                    visit(start, std::span(&block->second.numbers[place_of(start)], static_cast<std::size_t>(count)));
                }
            }
            next = blocks_.lower_bound({row + 1, low.second});
        }
    }

private:
    /// Its row, and then its column.
    using Key = std::pair<int, int>;
    struct Block {
        std::array<std::uint32_t, block_cells> numbers{};
        std::bitset<block_cells> changed;
    };

    static Key key_of(LevelCell cell) { return {cell.y >> block_shift, cell.x >> block_shift}; }
    static std::size_t place_of(LevelCell cell) {
        return static_cast<std::size_t>(cell.y & (block_side - 1)) * block_side + (cell.x & (block_side - 1));
    }

    std::map<Key, Block> blocks_;
};

} // namespace flipbook::detail
