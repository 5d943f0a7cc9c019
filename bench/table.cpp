#include "table.hpp"

#include <fmt/format.h>

namespace flipbook::bench {

std::string number(double value) {
    return fmt::format("{:.{}f}", value, value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 || value == 0 ? 2 : 4);
}

void print(const Table& table) {
    fmt::print("\n{}\n\n", table.title);
    for (const std::vector<std::string>& row : table.rows) {
        for (const std::string& cell : row) {
            fmt::print("| {} ", cell);
        }
        fmt::print("|\n");
        for (std::size_t column = 0; &row == table.rows.data() && column <= row.size(); ++column) {
            fmt::print("{}", column == 0 ? "|---" : column < row.size() ? "|--:" : "|\n");
        }
    }
    std::fflush(stdout);
}

} // namespace flipbook::bench
