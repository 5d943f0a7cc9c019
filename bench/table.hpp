#pragma once

#include <string>
#include <vector>

namespace flipbook::bench {

struct Table {
    std::string title;
    /// The first holds the headings.
    std::vector<std::vector<std::string>> rows;
};

/// Three significant digits, or all of a larger whole number.
std::string number(double value);
/// As Markdown.
void print(const Table& table);

} // namespace flipbook::bench
