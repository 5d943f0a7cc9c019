#pragma once

#include "apps/editor/model/document.hpp"

namespace flipbook::app {

/// What an editor left behind when it ended with unsaved edits.
struct RecoveryFile {
    Path path;
    std::vector<Path> art{};
    Path description{};
    UnsavedEdits edits{};
};

/// The user's own, since the art's folder may be read-only, shared or watched by a game.
Path recovery_folder();
/// Those that can be read, the newest first.
std::vector<RecoveryFile> recovery_files_in(const Path& folder);

/// Keeps a copy of one document's unsaved edits on the disk. Destroying it leaves the copy, as a crash would.
class RecoveryWriter {
public:
    explicit RecoveryWriter(const Path& folder);

    /// Writes the edits if they have changed, and removes the file if there are none. Throws if it cannot be written.
    void keep_up_with(const Document& document);
    void discard();
    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
    /// The document's, when it was last written.
    std::optional<int> revision_;
};

} // namespace flipbook::app
