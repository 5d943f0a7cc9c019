#include "formats/io/folder_listing.hpp"

#include "formats/io/sniff.hpp"

#include <algorithm>

namespace flipbook::detail {
namespace {

class FolderWalk {
public:
    FolderWalk(Load& load, Path top) : load_(load), counter_(load.fresh()), top_(std::move(top)) {}

    void enter(const Path& folder, const Path& relative) {
        std::error_code problem;
        Path real = std::filesystem::canonical(folder, problem);
        // Some of Windows' drives give no real path. They have no links either.
        if (!problem && leads_back(real)) {
            load_.warn(folder, "the link leads back to a folder above it, so it was not followed");
            return;
        }
        if (std::filesystem::is_symlink(folder, problem) && !open_folders_.empty()) {
            load_.follow_link(folder);
        }
        load_.check_nesting(folder, std::ssize(open_folders_));
        load_.note_folder(folder);
        open_folders_.push_back(std::move(real));
        for (std::filesystem::directory_iterator entry(folder, problem), end; !problem && entry != end;
             entry.increment(problem)) {
            visit(*entry, relative / entry->path().filename());
        }
        if (problem) {
            fail(ErrorCode::unreadable_file, folder, ": cannot be listed: ", problem.message());
        }
        open_folders_.pop_back();
    }

    std::vector<Path> files;

private:
    [[nodiscard]] bool leads_back(const Path& real) const {
        return std::any_of(open_folders_.begin(), open_folders_.end(), [&](const Path& open) {
            return std::mismatch(real.begin(), real.end(), open.begin(), open.end()).first == real.end();
        });
    }

    void visit(const std::filesystem::directory_entry& entry, const Path& relative) {
        const std::string name = utf8(relative.filename());
        if (is_hidden(name)) {
            return;
        }
        std::error_code ignored;
        if (entry.is_directory(ignored)) {
            // A few links can lead to one folder in any number of ways.
            if (entry.is_symlink(ignored)) {
                counter_.count_link(entry.path());
            }
            enter(entry.path(), relative);
        } else if (const FileRole role = role_of(name); role != FileRole::none) {
            counter_.count_frames(top_, role == FileRole::image ? 1 : 0, {1, 1});
            if (entry.is_symlink(ignored)) {
                load_.follow_link(entry.path());
            }
            files.push_back(relative);
        } else if (entry.is_symlink(ignored) && !entry.exists(ignored)) {
            load_.warn(entry.path(), "the link leads nowhere");
        }
    }

    Load& load_;
    /// Refuses too much at once, and spends nothing of the load's own limits.
    Load counter_;
    Path top_;
    std::vector<Path> open_folders_;
};

} // namespace

bool is_folder(const Load& load, const Path& path) {
    std::error_code ignored;
    return load.uses_disk() && std::filesystem::is_directory(path, ignored);
}

std::vector<Path> art_files_under(Load& load, const Path& folder) {
    FolderWalk walk(load, folder);
    walk.enter(folder, {});
    return std::move(walk.files);
}

} // namespace flipbook::detail
