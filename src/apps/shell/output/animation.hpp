#pragma once

#include "apps/shell/text.hpp"

#include <flipbook/clip.hpp>
#include <flipbook/image.hpp>

#include <memory>
#include <span>

namespace flipbook::app {

struct AnimationFormat {
    Size size{};
    /// 0 loops.
    int plays = 0;
    /// No frame has a transparent pixel.
    bool opaque = false;
};

/// Encodes frames one by one. End times are rounded, not lengths, so that no error adds up.
class AnimationWriter {
public:
    virtual ~AnimationWriter() = default;
    /// Shows the image from the end of the last one until `end`.
    virtual void add(const Image& image, Time end) = 0;
    [[nodiscard]] virtual std::string finish() = 0;
};

[[nodiscard]] bool is_animation(const Path& path);
/// GIF or WebP, by the extension.
std::unique_ptr<AnimationWriter> animation_writer(const Path& path, const AnimationFormat& format);
std::unique_ptr<AnimationWriter> gif_writer(const AnimationFormat& format);
std::unique_ptr<AnimationWriter> webp_writer(const AnimationFormat& format);

struct Indexed {
    std::vector<Color> palette;
    std::vector<std::uint8_t> indices;
};

/// Gives opaque pixels a palette of at most `most` colours, 1 to 256. It is exact if they have no more than that.
Indexed indexed(std::span<const Color> pixels, std::size_t most);

} // namespace flipbook::app
