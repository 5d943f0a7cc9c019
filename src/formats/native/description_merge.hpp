#pragma once

#include <string>
#include <vector>

namespace flipbook::detail {

enum class Side { mine, theirs };

struct MergedDescription {
    std::string text;
    /// What both sides changed, each in another way: `clip "walk": name` or the like.
    std::vector<std::string> conflicts;
};

/// Takes each change from the side that made it: clip by clip, frame by frame, and within those field by field.
/// `winner` settles the conflicts. The texts are those of `editable_description`.
MergedDescription merge_descriptions(const std::string& before, const std::string& mine, const std::string& theirs,
                                     Side winner);

} // namespace flipbook::detail
