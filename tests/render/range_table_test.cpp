#include "render/range_table.hpp"
#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(RangeTable, RangesNeverOverlapAndAllRoomComesBack) {
    detail::RangeTable<int> table;
    std::vector<std::pair<detail::TableRange, int>> live;
    Dice dice(1);
    for (int round = 0; round < 3000 || !live.empty(); ++round) {
        if (round < 3000 && live.size() < 50 && (live.empty() || dice.one_in(2))) {
            const detail::TableRange range = table.allocate(dice.whole(1, 40));
            std::fill(table[range].begin(), table[range].end(), round);
            live.emplace_back(range, round);
        } else {
            const auto victim = live.begin() + dice.whole(0, static_cast<int>(live.size()) - 1);
            const std::span<int> rows = table[victim->first];
            ASSERT_EQ(std::count(rows.begin(), rows.end(), victim->second), std::ssize(rows));
            table.release(victim->first);
            live.erase(victim);
        }
        ASSERT_LT(table.rows().size(), 50 * 40);
    }
    EXPECT_THAT(table.rows(), IsEmpty());
}

} // namespace
} // namespace flipbook::test
