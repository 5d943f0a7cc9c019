#include "apps/shell/output/whole_file.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <random>
#include <set>
#include <vector>

namespace flipbook::app {
namespace {

namespace fs = std::filesystem;

/// Holds back the signals that ask a program to end, and passes one on when it is destroyed.
class HeldSignals {
public:
    HeldSignals() {
        for (std::size_t i = 0; i < ending.size(); ++i) {
            handlers_[i] = std::signal(ending[i], [](int signal) { caught = signal; });
            if (handlers_[i] == SIG_IGN) {
                std::signal(ending[i], SIG_IGN);
            }
        }
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() {
        for (std::size_t i = 0; i < ending.size(); ++i) {
            std::signal(ending[i], handlers_[i]);
        }
        if (const int signal = caught.exchange(0); signal != 0) {
            std::raise(signal);
        }
    }

    static inline std::atomic<int> caught = 0;

private:
#ifdef _WIN32
    static constexpr std::array ending{SIGINT, SIGTERM, SIGBREAK};
#else
    static constexpr std::array ending{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
#endif
    std::array<decltype(SIG_DFL), ending.size()> handlers_{};
};

/// Files that wait beside their destinations. Unless all are put in place, its end undoes all that it did.
class Staging {
public:
    Staging() = default;
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            const Staged& file = files_[i];
            const bool undoes = i < placed_ && placed_ < files_.size();
            if (undoes && file.backup.empty()) {
                fs::remove(file.destination, ignored);
            }
            // A backup that cannot be put back stays.
            if (!file.backup.empty() && (!undoes || !replace_file(file.backup, file.destination))) {
                fs::remove(file.backup, ignored);
            }
            fs::remove(file.fresh, ignored);
        }
        // Only an empty folder can be removed.
        for (auto folder = made_folders_.rbegin(); folder != made_folders_.rend(); ++folder) {
            fs::remove(*folder, ignored);
        }
    }

    void add(const FileContents& contents, bool may_be_undone) {
        const Path destination = resolve_links(contents.path);
        make_folder(destination.parent_path(), contents.path);
        const Path fresh = destination.parent_path() / fmt::format(".flipbook-{:08x}-{}", tag_, files_.size());
        Staged& file = files_.emplace_back(Staged{destination, fresh, {}});
        std::error_code problem = write_file(fresh, contents.bytes);
        std::error_code ignored;
        if (const fs::file_status old = fs::status(destination, ignored); !problem && fs::exists(old)) {
            fs::permissions(fresh, old.permissions(), ignored);
            if (may_be_undone) {
                file.backup = Path(fresh) += "-old";
                // A second name is as safely on the disk as the first. Not every file system has them.
                fs::create_hard_link(destination, file.backup, problem);
                if (const auto bytes = problem ? contents_of(destination) : std::nullopt) {
                    problem = write_file(file.backup, *bytes);
                }
            }
        }
        if (problem) {
            cannot_write(contents.path, problem.message());
        }
    }

    void put_in_place() {
        for (; placed_ < files_.size(); ++placed_) {
            const Staged& file = files_[placed_];
            if (const std::error_code problem = replace_file(file.fresh, file.destination)) {
                cannot_write(file.destination, detail::cause_of_failed_write(problem));
            }
        }
        std::set<Path> folders;
        for (const Staged& file : files_) {
            folders.insert(file.destination.parent_path());
        }
        std::for_each(folders.begin(), folders.end(), detail::flush_folder);
    }

private:
    struct Staged {
        Path destination;
        Path fresh;
        Path backup;
    };

    void make_folder(const Path& folder, const Path& for_file) {
        std::error_code problem;
        if (!folder.has_relative_path() || fs::is_directory(folder, problem)) {
            return;
        }
        make_folder(folder.parent_path(), for_file);
        if (fs::create_directory(folder, problem)) {
            made_folders_.push_back(folder);
        } else if (problem) {
            cannot_write(for_file, problem.message());
        }
    }

    unsigned tag_ = std::random_device{}();
    std::vector<Staged> files_;
    std::size_t placed_ = 0;
    std::vector<Path> made_folders_;
};

} // namespace

void write_together(std::span<const FileContents> files) {
    const HeldSignals signals;
    Staging staging;
    for (const FileContents& file : files) {
        staging.add(file, &file != &files.back());
        if (HeldSignals::caught != 0) {
            cannot_write(file.path, "the program was told to end");
        }
    }
    staging.put_in_place();
}

bool is_read_only(const Path& file) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    return fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

} // namespace flipbook::app
