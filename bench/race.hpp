#pragma once

#include "scenes.hpp"

#include <map>

namespace flipbook::bench {

struct Entrant {
    enum Kind { ours, threaded, gpu_path, instancing, baseline, peer, trimmed_peer, blitter };
    std::string name;
    Kind kind = ours;
    /// The workload's path is appended.
    std::vector<std::string> command;
    /// Whether it makes its own copy of its vertices. Those that hand the driver a pointer cannot be timed under a
    /// null driver, which never reads it.
    bool copies_vertices = false;
};

/// Ours and the baselines; and, given a display, each peer that is installed.
std::vector<Entrant> entrants(bool with_peers);

struct Result {
    Entrant entrant;
    /// Why it was not timed; empty if it was.
    std::string fault{};
    std::string device{};
    /// The share of pixels that differ from the reference.
    double differing = 0;
    /// The median of each round, in ascending order.
    std::vector<double> ms{};
    std::map<std::string, double> facts{};

    [[nodiscard]] double median() const { return (ms[ms.size() / 2] + ms[(ms.size() - 1) / 2]) / 2; }
};

struct Race {
    Scene scene;
    double opaque_share = 0;
    std::vector<Result> results{};

    /// Null if none of that kind was timed.
    [[nodiscard]] const Result* best(Entrant::Kind kind) const;
};

/// Checks each entrant's picture, then times them in turn, `rounds` times over.
Race race(const Scene& scene, const Sheet& sheet, const std::vector<Entrant>& field, int rounds);

} // namespace flipbook::bench
