#include "animation/hit.hpp"

#include "animation/pose.hpp"

#include <cmath>

namespace flipbook {
namespace {

Vec2 turned(Vec2 v, float angle) {
    if (angle == 0) {
        return v;
    }
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

Quad in_world(Rect rect, Vec2 pivot, const Sprite& sprite) {
    const Vec2 low = Vec2{rect.x, rect.y} - pivot;
    const Vec2 high = low + Vec2{rect.width, rect.height};
    Quad quad{{low, {high.x, low.y}, high, {low.x, high.y}}};
    for (Vec2& corner : quad.corners) {
        corner = sprite.position + turned({corner.x * sprite.scale.x, corner.y * sprite.scale.y}, sprite.rotation);
    }
    return quad;
}

float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Whether some edge of `quad` has all of `other` on its outer side. True for a quad with no area.
bool an_edge_separates(const Quad& quad, const Quad& other) {
    const float winding = cross(quad.corners[1] - quad.corners[0], quad.corners[3] - quad.corners[0]);
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 edge = quad.corners[(i + 1) % 4] - quad.corners[i];
        const auto is_inside = [&](Vec2 point) { return cross(edge, point - quad.corners[i]) * winding > 0; };
        if (std::none_of(other.corners.begin(), other.corners.end(), is_inside)) {
            return true;
        }
    }
    return false;
}

} // namespace

bool Quad::contains(Vec2 point) const {
    return !an_edge_separates(*this, {{point, point, point, point}});
}

bool Quad::overlaps(const Quad& other) const {
    return !an_edge_separates(*this, other) && !an_edge_separates(other, *this);
}

Quad world_frame(const Sheet& sheet, const Sprite& sprite, Time now, YAxis y_axis) {
    const Pose pose = sheet.pose(sprite.playback, now);
    return in_world(detail::whole(sheet.frames()[pose.frame].size), pose.pivot, detail::upright_in(y_axis, sprite));
}

std::optional<Quad> world_box(const Sheet& sheet, const Sprite& sprite, std::string_view name, Time now, YAxis y_axis) {
    const Pose pose = sheet.pose(sprite.playback, now);
    const Box* const box = detail::box_in(detail::Access::data(sheet), pose.frame, name);
    return box != nullptr && !pose.missing
               ? std::optional(in_world(box->rect, pose.pivot, detail::upright_in(y_axis, sprite)))
               : std::nullopt;
}

std::optional<Color> detail::texel_under(const SheetData& sheet, const Sprite& sprite, const Crop& crop, Vec2 offset,
                                         Time now) {
    if (!is_visible(sprite) || sprite.tint.a == 0) {
        return std::nullopt;
    }
    const Pose pose = pose_of(sheet, Access::state(sprite.playback), now);
    const Picture& picture = sheet.pictures[pose.frame];
    const Vec2 upright = turned(offset, -sprite.rotation);
    const Vec2 texel = Vec2{upright.x / sprite.scale.x, upright.y / sprite.scale.y} + pose.pivot;
    const Vec2 size{picture.size.width, picture.size.height};
    const bool is_inside = !pose.missing && texel.x >= std::max(crop.left, 0.0F) &&
                           texel.y >= std::max(crop.top, 0.0F) && texel.x < std::min(crop.right, size.x) &&
                           texel.y < std::min(crop.bottom, size.y);
    return is_inside ? std::optional(picture.at(static_cast<int>(texel.x), static_cast<int>(texel.y))) : std::nullopt;
}

} // namespace flipbook
