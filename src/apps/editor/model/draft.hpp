#pragma once

#include "apps/shell/open_sheet.hpp"
#include "formats/native/description_text.hpp"

namespace flipbook::app {

/// A plain image in one piece, with its colour key applied.
struct WholeImage {
    Image pixels;
    /// The likeliest first.
    std::vector<Grid> guesses;
};

/// What one text of a description makes of the art.
struct Draft {
    /// Throws as `Sheet::load` would. It reads no file if `earlier` already has the same art.
    static Draft of(const SheetArguments& source, const Path& description, const std::string& text,
                    const Draft* earlier);

    detail::DescribedCut cut;
    /// Null unless the art is a plain image.
    std::shared_ptr<const WholeImage> image;
    /// Before the edits to frames and clips.
    Sheet art;
    detail::EditedSheet edits;
    Sheet sheet;

    /// Where the frames lie in a plain image.
    [[nodiscard]] std::vector<Rect> rects() const;
};

} // namespace flipbook::app
