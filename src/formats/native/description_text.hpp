#pragma once

#include "formats/native/edits.hpp"

// A description as a whole. All but `editable_description` take text that one of these functions made.
namespace flipbook::detail {

struct DescriptionPlace {
    Path path;
    /// A description of that art which changes nothing.
    std::string blank;
};

/// Where the description of these files is, whether or not it exists yet. It may be the one file itself.
DescriptionPlace place_of_description(const std::vector<Path>& art);

/// What `file` holds, in the newest version. Throws if that is no description, or one of other art than `blank`.
std::string editable_description(const Path& file, std::string_view bytes, const std::string& blank);
/// No description that is written again keeps them.
bool has_comments(std::string_view bytes);

struct DescribedCut {
    bool of_plain_image = false;
    std::vector<Rect> rects{};
    std::optional<Color> color_key{};
    /// For `SheetOptions::description`: the art with no edits to frames and clips, and a plain image in one piece.
    std::string art{};
    std::string whole_image{};
};
DescribedCut cut_in_description(const Path& file, const std::string& text);

/// `art` was loaded with `DescribedCut::art`.
EditedSheet edits_in_description(const Path& file, const std::string& text, const Sheet& art);

} // namespace flipbook::detail
