#pragma once

#include "formats/frame_names.hpp"
#include "formats/image/still.hpp"

namespace flipbook::detail {

/// Gathers the finished frames of an animated image into one clip.
class MovingPicture {
public:
    explicit MovingPicture(const SheetOptions& options) : color_key_(options.color_key) {}

    void add(Image shown, FrameTime duration) {
        const Rect all = whole(shown.size);
        clip_.durations.push_back(duration);
        clip_.frames.push_back(static_cast<int>(sheet_.frames.size()));
        sheet_.add_frame(std::to_string(sheet_.frames.size()),
                         picture_of(to_straight_alpha(std::move(shown), color_key_, false), all));
    }

    /// No passes means that it loops.
    SheetData finish(std::int64_t passes) {
        clip_.repeat = static_cast<int>(std::min<std::int64_t>(passes, playback_limit));
        sheet_.clips.push_back(std::move(clip_));
        return std::move(sheet_);
    }

private:
    std::optional<Color> color_key_;
    SheetData sheet_;
    Clip clip_{default_clip};
};

inline void erase(Image& image, Rect part) {
    const Rect inside = intersection(part, whole(image.size));
    for (int y = 0; y < inside.height; ++y) {
        std::fill_n(&image.at(inside.x, inside.y + y), inside.width, transparent);
    }
}

/// One colour over another, both with straight alpha.
constexpr Color laid_over(Color top, Color under) {
    const int top_weight = top.a * 255;
    const int under_weight = under.a * (255 - top.a);
    const int weight = top_weight + under_weight;
    if (weight == 0) {
        return transparent;
    }
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * top_weight + b * under_weight + weight / 2) / weight);
    };
    return {mix(top.r, under.r), mix(top.g, under.g), mix(top.b, under.b),
            static_cast<std::uint8_t>((weight + 127) / 255)};
}

/// `place` has the size of `part`, and is inside the canvas.
inline void paste(Image& canvas, const Image& part, Rect place, bool blend) {
    for (int y = 0; y < place.height; ++y) {
        for (int x = 0; x < place.width; ++x) {
            Color& pixel = canvas.at(place.x + x, place.y + y);
            pixel = blend ? laid_over(part.at(x, y), pixel) : part.at(x, y);
        }
    }
}

} // namespace flipbook::detail
