#pragma once

#include "apps/shell/text.hpp"

#include <vector>

namespace flipbook::app {

/// The files that were last opened, the newest first. The list is only a convenience, so nothing here fails.
class RecentFiles {
public:
    explicit RecentFiles(Path list) : list_(std::move(list)) {}

    /// Those that still exist.
    [[nodiscard]] std::vector<Path> all() const;
    void add(const Path& file) const;

private:
    Path list_;
};

} // namespace flipbook::app
