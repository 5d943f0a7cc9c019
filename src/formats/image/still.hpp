#pragma once

#include "formats/io/sniff.hpp"

namespace flipbook::detail {

/// An image file whose size is known and counted, but which is not yet decoded. Of an animated PNG, its plain picture.
class Still {
public:
    Still(Load& load, File file);

    [[nodiscard]] const Path& path() const { return file_.path; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Image decode() const;

private:
    File file_;
    Format format_;
    Size size_;
};

/// Applies the colour key, and undoes premultiplication.
std::shared_ptr<const Image> to_straight_alpha(Image image, std::optional<Color> color_key, bool premultiplied);

} // namespace flipbook::detail
