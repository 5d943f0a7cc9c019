#include "compose/pieces.hpp"
#include "compose/placer.hpp"

#include <flipbook/shapes.hpp>

#include <algorithm>

namespace flipbook {

using namespace detail;

namespace {

void add_patch(SpriteList& list, const Sprite& like, Vec2 corner, Vec2 size) {
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    Sprite patch = like;
    patch.playback = {};
    patch.position = Placer(like)(corner);
    patch.scale = product(like.scale, size);
    list.add(patch);
}

void add_frame_of_patches(SpriteList& list, const Sprite& like, Vec2 corner, Vec2 size, float thickness) {
    if (2 * thickness >= std::min(size.x, size.y)) {
        add_patch(list, like, corner, size);
        return;
    }
    const Vec2 side{thickness, size.y - 2 * thickness};
    add_patch(list, like, corner, {size.x, thickness});
    add_patch(list, like, corner + Vec2{0, thickness}, side);
    add_patch(list, like, corner + Vec2{size.x - thickness, thickness}, side);
    add_patch(list, like, corner + Vec2{0, size.y - thickness}, {size.x, thickness});
}

/// The same name has the same colour in every frame and run.
Color color_for(std::string_view name) {
    constexpr std::array<Color, 6> colors{
        {{255, 64, 64}, {64, 224, 96}, {64, 160, 255}, {255, 160, 32}, {224, 96, 255}, {32, 224, 224}}};
    std::uint32_t hash = 0;
    for (const char letter : name) {
        hash = hash * 31 + static_cast<unsigned char>(letter);
    }
    return colors[hash % colors.size()];
}

} // namespace

Sheet shape_sheet() {
    return Sheet::from_image(Image({1, 1}, {255, 255, 255, 255}), {.anchor = Vec2{0, 0}});
}

const std::shared_ptr<ArtCell>& detail::white_pixel() {
    static const auto* const cell = new std::shared_ptr<ArtCell>(cell_of(shape_sheet()));
    return *cell;
}

void add_rectangle(SpriteList& list, const Sprite& like, Vec2 size, Vec2 anchor) {
    add_patch(list, Pieces(list, like, white_pixel()).like, -product(size, anchor), size);
}

void add_outline(SpriteList& list, const Sprite& like, Vec2 size, float thickness, Vec2 anchor) {
    add_frame_of_patches(list, Pieces(list, like, white_pixel()).like, -product(size, anchor), size, thickness);
}

void add_line(SpriteList& list, const Sprite& like, Vec2 to, float thickness) {
    const Pieces pieces(list, like, white_pixel());
    const Vec2 way = to - like.position;
    Sprite line = pieces.like;
    line.scale = {1, 1};
    // Unturned, a line along an axis is as exact as a rectangle.
    line.rotation = way.x == 0 || way.y == 0 ? 0 : std::atan2(way.y, way.x);
    if (way.x == 0) {
        add_patch(list, line, {-thickness / 2, std::min(way.y, 0.0F)}, {thickness, std::abs(way.y)});
    } else {
        add_patch(list, line, {way.y == 0 ? std::min(way.x, 0.0F) : 0, -thickness / 2},
                  {std::hypot(way.x, way.y), thickness});
    }
}

void add_guides(SpriteList& list, const Sheet& sheet, const Sprite& sprite, Time now, float thickness) {
    const Pieces pieces(list, sprite, white_pixel());
    const Sprite& like = pieces.like;
    const Pose pose = sheet.pose(like.playback, now);
    if (pose.missing) {
        return;
    }
    // The pen is not scaled, so that the lines keep their thickness. It only mirrors.
    const Vec2 stretch{std::abs(like.scale.x), std::abs(like.scale.y)};
    Sprite pen{.sheet = like.sheet,
               .scale = {std::copysign(1.0F, like.scale.x), std::copysign(1.0F, like.scale.y)},
               .rotation = like.rotation,
               .layer = INT16_MAX};
    const auto cross = [&] {
        add_patch(list, pen, Vec2{-3.5, -0.5} * thickness, Vec2{7, 1} * thickness);
        add_patch(list, pen, Vec2{-0.5, -3.5} * thickness, Vec2{1, 7} * thickness);
    };
    const auto box = [&](Rect rect, Color color) {
        pen.position = Placer(like)(Vec2{rect.x, rect.y} - pose.pivot);
        pen.tint = color;
        if (rect.width == 0 && rect.height == 0) {
            cross();
        }
        add_frame_of_patches(list, pen, {}, product({rect.width, rect.height}, stretch), thickness);
    };
    const std::size_t first = list.size();
    const Frame& frame = sheet.frames()[pose.frame];
    box({0, 0, frame.size.width, frame.size.height}, {160, 160, 160, 160});
    for (const Box& each : frame.boxes) {
        box(each.rect, color_for(each.name));
    }
    pen.position = like.position;
    pen.tint = {255, 240, 64};
    cross();
    list.sort_as_one(first, like.position.y);
}

} // namespace flipbook
