#pragma once

#include "loading.hpp"
#include "race.hpp"
#include "table.hpp"

namespace flipbook::bench {

struct Findings {
    std::vector<Table> tables;
    std::vector<Race> races;
    /// The same dogs, ever more of them.
    std::vector<Race> growth;
    /// Bytes of resident memory for each further sprite, the caller's and the driver's included.
    std::map<std::string, double> bytes_a_sprite;
    std::optional<Loading> loading;
};

void print_race(const Race& race);
void print_summary(const Findings& findings);
/// Writes results.json, and growth.svg if growth was measured.
void save(const Findings& findings, const std::filesystem::path& folder);

} // namespace flipbook::bench
