#pragma once

#include "formats/io/load.hpp"

namespace flipbook::detail {

/// A PNG, JPEG, BMP or TGA file whose size is known and counted, but which is not yet decoded.
class Still {
public:
    Still(Load& load, File file);

    [[nodiscard]] const Path& path() const { return file_.path; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Image decode() const;

private:
    File file_;
    const char* format_name_;
    Size size_;
};

/// Applies the colour key, and undoes premultiplication.
std::shared_ptr<const Image> prepared(Image image, std::optional<Color> color_key, bool premultiplied);

} // namespace flipbook::detail
