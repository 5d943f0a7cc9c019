#pragma once

#include "formats/frame_names.hpp"

#include <set>

namespace flipbook::detail {

struct NamedPath {
    Path path;
    /// Gives the frame's or the clip's name.
    std::string name;
};

/// Joins sheets. Lone frames get their clips from their names at the end.
class Joiner {
public:
    /// Whether a sheet's clips are numbered before those of numbered frames, or after.
    enum class Turn { early, late };

    explicit Joiner(const SheetOptions& options) : options_(options) {}

    void add(SheetData part, const std::string& name, Turn turn);
    SheetData finish(Load& load, const Path& source);

private:
    struct WaitingClip {
        Clip clip;
        std::string file_stem;
    };
    Clip with_a_free_name(WaitingClip waiting);

    const SheetOptions& options_;
    SheetData sheet_;
    std::vector<NamedFrame> lone_frames_;
    std::vector<WaitingClip> late_clips_;
    std::set<std::string> clip_names_;
};

/// Reads files and folders of any kind into the joiner.
void add_files(Load& load, Joiner& joiner, const std::vector<NamedPath>& inputs);

inline std::string without_extension(const std::string& name) {
    return name.substr(0, name.rfind('.'));
}

} // namespace flipbook::detail
