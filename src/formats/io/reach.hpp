#pragma once

#include "base/paths.hpp"

#include <flipbook/sheet_options.hpp>

#include <set>

namespace flipbook::detail {

/// The files that one load may read, so that a downloaded atlas cannot name a private picture. docs/formats.md has the
/// rules. They start from the paths that the caller gave, so a chain of data files gets no farther than the first.
class Reach {
public:
    enum class Way {
        absolute_name,
        relative_name,
        /// Found by listing a folder.
        listed_link
    };

    /// The options must outlive it.
    explicit Reach(const SheetOptions& options);

    /// A file or folder that the caller named.
    void add_given(const Path& path);
    /// A link that it allows.
    void add_target_of(const Path& link) { own_.insert(resolved(link)); }
    [[nodiscard]] bool allows(const Path& path, Way way);

private:
    /// With links followed, if the files are on the disk.
    [[nodiscard]] Path resolved(const Path& path) const;
    [[nodiscard]] Path normalised(const Path& path) const;
    void add_own(const Path& path);
    [[nodiscard]] bool is_own(const Path& path, Way way) const;
    [[nodiscard]] bool is_beside(const Path& path, Way way) const;
    [[nodiscard]] bool is_project(const Path& folder) const;
    void add_projects();

    const FileReader& read_file_;
    /// The folders of the given paths, normalised.
    std::set<Path> given_;
    /// All below these is allowed.
    std::set<Path> own_;
    /// The same, as the caller spelled them.
    std::set<Path> spelled_;
    bool has_projects_ = false;
};

} // namespace flipbook::detail
