#pragma once

#include "app/text.hpp"

#include <map>
#include <set>
#include <vector>

namespace flipbook::app {

/// Files that appear whole, at `commit`, or not at all.
class Outputs {
public:
    /// None of `inputs` will be overwritten.
    explicit Outputs(const std::vector<Path>& inputs = {});
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    /// Throws if `add` would refuse this path, so that a long job can fail before it starts.
    void check(const Path& path) const;
    void add(const Path& path, std::string_view bytes);
    void commit();

private:
    struct Staged {
        Path temporary;
        Path destination;
    };
    std::set<Path> inputs_;
    /// Only a file of the same size can be the same file under another spelling.
    std::multimap<std::uintmax_t, Path> inputs_by_size_;
    std::vector<Staged> staged_;
};

/// In lower case, with its dot.
std::string extension_of(const Path& path);

} // namespace flipbook::app
