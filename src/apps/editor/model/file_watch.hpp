#pragma once

#include "base/file_stamp.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace flipbook::app {

/// Notices when files change. It looks at a long list a part at a time, so that no poll holds up a frame.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(const std::vector<detail::Path>& paths) {
        std::set<detail::Path> all(paths.begin(), paths.end());
        for (const detail::Path& path : paths) {
            // A new frame that is half written is not among the last good files.
            std::error_code ignored;
            for (std::filesystem::directory_iterator entry(path, ignored), end; entry != end;
                 entry.increment(ignored)) {
                all.insert(entry->path());
            }
        }
        std::transform(all.begin(), all.end(), std::back_inserter(stamps_), detail::stamp_of);
    }

    /// Stays true until the watch is made anew.
    [[nodiscard]] bool saw_a_change() {
        constexpr std::size_t most_at_once = 500;
        for (std::size_t i = 0; i < std::min(stamps_.size(), most_at_once); ++i, next_ = (next_ + 1) % stamps_.size()) {
            if (stamps_[next_] != detail::stamp_of(stamps_[next_].path)) {
                return true;
            }
        }
        return false;
    }

private:
    std::vector<detail::FileStamp> stamps_;
    std::size_t next_ = 0;
};

} // namespace flipbook::app
