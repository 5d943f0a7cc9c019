#pragma once

#include "sheet/art_cell.hpp"
#include "support/canvas.hpp"

#include <flipbook/compose.hpp>

namespace flipbook::test {

/// A list of opaque, upright sprites, pixel centre by pixel centre and with no GL. `plain` is for those that show no
/// art.
inline Image painted(const SpriteList& list, const Sheet& plain, Size size, Time now = {}) {
    Image image(size);
    for (std::size_t i = 0; i < list.size(); ++i) {
        const Sprite& sprite = list.sprites()[i];
        const Crop crop = list.extras().empty() ? Crop{} : list.extras()[i].crop;
        const auto art = detail::ArtCell::find(sprite.sheet);
        const Sheet& sheet = art ? art->sheet() : plain;
        const Pose pose = sheet.pose(sprite.playback, now);
        const Image frame = sheet.image(pose.frame);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const double u = (x + 0.5 - sprite.position.x) / sprite.scale.x + pose.pivot.x;
                const double v = (y + 0.5 - sprite.position.y) / sprite.scale.y + pose.pivot.y;
                if (u < 0 || v < 0 || u >= std::min<double>(frame.size.width, crop.right) ||
                    v >= std::min<double>(frame.size.height, crop.bottom)) {
                    continue;
                }
                if (const Color texel = frame.at(static_cast<int>(u), static_cast<int>(v)); texel.a > 0) {
                    image.at(x, y) = sprite.flash.a > 0 ? sprite.flash : texel;
                }
            }
        }
    }
    return image;
}

} // namespace flipbook::test
