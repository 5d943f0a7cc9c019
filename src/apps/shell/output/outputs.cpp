#include "apps/shell/output/outputs.hpp"

#include "apps/shell/output/whole_file.hpp"

#include <algorithm>

namespace flipbook::app {

namespace fs = std::filesystem;

Outputs::Outputs(OutputKind kind, const std::vector<Path>& inputs, bool force) : kind_(kind), force_(force) {
    for (const Path& input : inputs) {
        inputs_.insert(resolve_links(input));
        std::error_code ignored;
        inputs_by_size_.emplace(fs::file_size(input, ignored), input);
    }
}

void Outputs::check_place(const Path& path) const {
    std::error_code ignored;
    // Windows and macOS ignore the case of a name.
    const auto [first, last] = inputs_by_size_.equal_range(fs::file_size(path, ignored));
    const auto is_the_same = [&](const auto& input) { return fs::equivalent(input.second, path, ignored); };
    if (inputs_.contains(resolve_links(path)) || std::any_of(first, last, is_the_same)) {
        cannot_write(path, "it is one of the inputs, which not even --force replaces");
    }
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
        cannot_write(path, "it is not a regular file");
    }
    if (!force_ && is_read_only(path)) {
        cannot_write(path, "it is read-only; add --force to replace it");
    }
}

void Outputs::check(const Path& path, std::string_view new_bytes) const {
    check_place(path);
    if (std::error_code ignored; force_ || !fs::exists(path, ignored)) {
        return;
    }
    const std::optional<std::string> old = contents_of(path);
    if (!old || !(old->empty() || *old == new_bytes || is_untouched_output(path, *old, kind_))) {
        cannot_write(path,
                     "it exists, and was not made by this command or has changed since; add --force to replace it");
    }
}

void Outputs::add(const Path& path, std::string bytes) {
    check(path, bytes);
    files_.push_back({path, marked(std::move(bytes), path, kind_)});
}

} // namespace flipbook::app
