#pragma once

#include "apps/shell/output/mark.hpp"
#include "apps/shell/output/whole_file.hpp"

#include <map>
#include <set>
#include <vector>

namespace flipbook::app {

/// The files that a command makes. They appear together at `commit`, and replace nothing of the user's.
class Outputs {
public:
    /// With `force` it replaces any file but one of `inputs`.
    Outputs(OutputKind kind, const std::vector<Path>& inputs, bool force);

    /// These throw if `add` would, so that a long job can fail before it starts. The first looks only at where the
    /// file is, and not at what it holds.
    void check_place(const Path& path) const;
    void check(const Path& path) const { check(path, {}); }

    void add(const Path& path, std::string bytes);
    void commit() const { write_together(files_); }

private:
    void check(const Path& path, std::string_view new_bytes) const;

    OutputKind kind_;
    bool force_;
    std::set<Path> inputs_;
    /// Only a file of the same size can be the same file under another spelling.
    std::multimap<std::uintmax_t, Path> inputs_by_size_;
    std::vector<FileContents> files_;
};

} // namespace flipbook::app
