#include "render/row_set.hpp"
#include "support/common.hpp"

namespace flipbook::test {
namespace {

TEST(RowSet, HoldsWhatAnOrdinarySetDoes) {
    detail::RowSet rows;
    std::uint64_t gains = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        rows.clear();
        std::set<std::uint32_t> expected;
        for (int left = dice.whole(0, 30); left > 0; --left) {
            const int first = dice.whole(0, seed % 2 == 0 ? 300 : 20'000);
            const int count = dice.one_in(3) ? dice.whole(0, 200) : 1;
            const bool erases = dice.one_in(4);
            if (count == 1) {
                ASSERT_EQ(erases ? rows.erase(first) : !rows.insert(first), expected.contains(first));
            } else {
                erases ? rows.erase_range(first, count) : rows.insert_range(first, count);
            }
            for (int row = first; row < first + count; ++row) {
                gains += !erases && expected.insert(row).second ? 1 : 0;
                if (erases) {
                    expected.erase(row);
                }
            }
        }
        ASSERT_EQ(std::pair(rows.size(), rows.gains()), std::pair(expected.size(), gains));
        const detail::TableRange hull = rows.hull();
        ASSERT_EQ(hull.count, expected.empty() ? 0 : *expected.rbegin() + 1 - *expected.begin());
        ASSERT_TRUE(expected.empty() || hull.first == *expected.begin());
        std::vector<std::uint32_t> part;
        rows.for_each_in(70, 5000, [&](std::uint32_t row) { part.push_back(row); });
        ASSERT_EQ(part, std::vector(expected.lower_bound(70), expected.lower_bound(5070)));
        std::vector<std::uint32_t> walked;
        rows.for_each([&](std::uint32_t row) { walked.push_back(row); });
        ASSERT_THAT(walked, testing::ElementsAreArray(expected)) << seed;
        ASSERT_EQ(rows.empty(), expected.empty());
        for (const std::uint32_t row : {0U, 63U, 64U, 100U, 4096U, 1'000'000U}) {
            ASSERT_EQ(rows.contains(row), expected.contains(row));
        }

        const std::uint32_t gap = dice.one_in(2) ? 0 : dice.whole(1, 100);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> expected_ranges;
        rows.for_each_range(
            gap, [&](detail::TableRange range) { ranges.emplace_back(range.first, range.first + range.count); });
        for (const std::uint32_t row : expected) {
            if (expected_ranges.empty() || row - expected_ranges.back().second > gap) {
                expected_ranges.emplace_back(row, row);
            }
            expected_ranges.back().second = row + 1;
        }
        ASSERT_EQ(ranges, expected_ranges) << seed;
    }
}

} // namespace

} // namespace flipbook::test
