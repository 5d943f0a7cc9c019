#pragma once

#include "compose/text/font_face.hpp"
#include "compose/text/layout/layout_cache.hpp"

#include <map>

namespace flipbook::detail {

/// What the copies of a `Font` share: the fonts that a letter is looked for in, and the texts that were set in them.
class FontChain {
public:
    FontChain(std::vector<std::shared_ptr<FontCell>> fonts, bool ends_with_installed)
        : fonts_(std::move(fonts)), ends_with_installed_(ends_with_installed) {}

    [[nodiscard]] const std::vector<std::shared_ptr<FontCell>>& fonts() const { return fonts_; }
    [[nodiscard]] bool ends_with_installed() const { return ends_with_installed_; }
    [[nodiscard]] FontFace& main_face() const { return *fonts_.front()->data().face; }
    [[nodiscard]] LayoutCache& layouts() { return layouts_; }

    /// The first that can draw all of a letter; for an emoji, in colour. Null if there is none.
    [[nodiscard]] const std::shared_ptr<FontCell>* font_with(std::u32string_view letter);

private:
    [[nodiscard]] const std::shared_ptr<FontCell>* installed_font_with(std::u32string_view letter);

    std::vector<std::shared_ptr<FontCell>> fonts_;
    bool ends_with_installed_;
    LayoutCache layouts_;
    std::mutex mutex_;
    /// By file and face. Null for one that could not be loaded.
    std::map<std::pair<Path, int>, std::shared_ptr<FontCell>> installed_;
    std::map<std::u32string, const std::shared_ptr<FontCell>*, std::less<>> installed_by_letter_;
};

} // namespace flipbook::detail
