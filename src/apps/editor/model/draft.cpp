#include "apps/editor/model/draft.hpp"

#include "apps/editor/cutting/rects.hpp"
#include "formats/image/grid_guess.hpp"

namespace flipbook::app {

Draft Draft::of(const SheetArguments& source, const Path& description, const std::string& text, const Draft* earlier) {
    detail::DescribedCut cut = detail::cut_in_description(description, text);
    std::shared_ptr<const WholeImage> image;
    if (earlier != nullptr && earlier->cut.whole_image == cut.whole_image) {
        image = earlier->image;
    } else if (cut.of_plain_image) {
        Image pixels =
            Sheet::load_all(source.paths, {.description = cut.whole_image, .root = source.options.root}).image(0);
        std::vector<Grid> guesses = detail::guess_grids(pixels);
        image = std::make_shared<const WholeImage>(WholeImage{std::move(pixels), std::move(guesses)});
    }
    const Sheet art = earlier != nullptr && earlier->cut.art == cut.art
                          ? earlier->art
                          : Sheet::load_all(source.paths, {.description = cut.art, .root = source.options.root});
    detail::EditedSheet edits = detail::edits_in_description(description, text, art);
    const Sheet sheet = art.with_frames(edits.frames).with_clips(edits.clips);
    edits.clips = sheet.clips();
    return {std::move(cut), image, art, std::move(edits), sheet};
}

std::vector<Rect> Draft::rects() const {
    if (!image) {
        return {};
    }
    return art.grid().rows > 0 ? cells_of(art.grid(), image->pixels.size)
           : cut.rects.empty() ? std::vector{whole(image->pixels.size)}
                               : cut.rects;
}

} // namespace flipbook::app
