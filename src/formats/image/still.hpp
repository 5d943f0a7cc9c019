#pragma once

#include "formats/image/orientation.hpp"
#include "formats/io/sniff.hpp"

namespace flipbook::detail {

/// An image file whose size is known and counted, but which is not yet decoded. Of an animated PNG it is the
/// plain picture, and of any other animation the first frame.
class Still {
public:
    Still(Load& load, File file);

    [[nodiscard]] const Path& path() const { return file_.path; }
    [[nodiscard]] Size size() const {
        return orientation_.transposed ? Size{stored_size_.height, stored_size_.width} : stored_size_;
    }
    [[nodiscard]] Image decode() const;

private:
    void take_first_frame(Load& load);

    File file_;
    Format format_;
    Size stored_size_;
    Orientation orientation_;
    std::optional<Picture> first_frame_;
};

/// Applies the colour key, and undoes premultiplication.
std::shared_ptr<const Image> to_straight_alpha(Image image, std::optional<Color> color_key, bool premultiplied);

} // namespace flipbook::detail
