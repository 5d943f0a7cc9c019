#include "render/pick.hpp"

#include "animation/hit.hpp"
#include "base/message.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace flipbook::detail {

Picker::Picker(const SheetStore& sheets, const PaletteTable& palettes, Vec2 point, Time now, const PickOptions& options)
    : sheets_(sheets), palettes_(palettes), point_(point), now_(now),
      options_(options), bounds_{{point.x, point.y, -WorldBox::endless}, {point.x, point.y, WorldBox::endless}} {
    if (options.view ? is_empty(whole(options.viewport)) : options.facing != Facing::plane) {
        fail(ErrorCode::invalid_argument, "to pick through a camera, give both `view` and `viewport`");
    }
    if (options.view) {
        aim(*options.view, point);
    }
}

void Picker::aim(const Mat4& view, Vec2 pixel) {
    const Size viewport = options_.viewport;
    space_ = space_of(view, {{viewport}, whole(viewport)}, {.facing = options_.facing, .vertical = options_.vertical});
    glm::dmat4 to_clip = glm::make_mat4(view.values.data());
    // A matrix for the plane alone may flatten z.
    to_clip[2][2] = to_clip[2] == glm::dvec4(0) ? -1e-9 : to_clip[2][2];
    const glm::dmat4 to_world = glm::inverse(to_clip);
    for (int end = 0; end < 2; ++end) {
        const glm::dvec4 at = to_world * glm::dvec4(2.0 * pixel.x / viewport.width - 1,
                                                    1 - 2.0 * pixel.y / viewport.height, 2 * end - 1, 1);
        ray_[end] = {at.x, at.y, at.z, at.w};
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax({ray_[0][axis] / ray_[0][3], ray_[1][axis] / ray_[1][3]});
        const double error = (std::abs(low) + std::abs(high)) * relative_float_error;
        const bool ends = ray_[0][3] > 0 && ray_[1][3] > 0 && high - low < 1e30;
        bounds_.low[axis] = ends ? static_cast<float>(low - error) : -WorldBox::endless;
        bounds_.high[axis] = ends ? static_cast<float>(high + error) : WorldBox::endless;
    }
}

std::optional<Picker::Hit> Picker::hit_in_plane(const Vec3& position) const {
    if (!options_.view) {
        return Hit{point_ - Vec2{position[0], position[1]}, position[2]};
    }
    const auto exact = [](const Vec3& vector) { return glm::dvec3(glm::make_vec3(vector.data())); };
    const glm::dvec3 across = exact(space_.sprite_axes[0]);
    const glm::dvec3 down = exact(space_.sprite_axes[1]);
    const glm::dvec3 normal = glm::cross(across, down);
    const glm::dvec4 plane(normal, -glm::dot(normal, exact(position)));
    const glm::dvec4 start = glm::make_vec4(ray_[0].data());
    const glm::dvec4 step = glm::make_vec4(ray_[1].data()) - start;
    // From 0 at the near plane to 1 at the far one, as in the depth buffer.
    const double depth = -glm::dot(plane, start) / glm::dot(plane, step);
    const glm::dvec4 met = start + depth * step;
    if (!(depth >= 0 && depth <= 1 && met.w > 0)) {
        return std::nullopt;
    }
    const glm::dvec3 point = glm::dvec3(met) / met.w;
    const glm::dvec3 offset = (point - exact(position)) / glm::dot(normal, normal);
    return Hit{{glm::dot(offset, glm::cross(down, normal)), glm::dot(offset, glm::cross(normal, across))},
               static_cast<float>(glm::dot(point, exact(space_.toward_camera)))};
}

bool Picker::shows(const Sprite& sprite, const SpriteExtras& extras, Color texel) const {
    const int alpha = palettes_.swapped(extras.palette, texel).a;
    return options_.depth == Depth::test ? alpha >= 128
                                         : static_cast<float>(alpha * sprite.tint.a) >= options_.cutout * 255 * 255;
}

void Picker::offer(std::size_t index, const Sprite& sprite, const SpriteExtras& extras, float z) {
    if (sprite.layer < options_.lowest_layer || sprite.layer > options_.highest_layer) {
        return;
    }
    const UploadedSheet* uploaded = sheets_.find(sprite.sheet);
    const std::optional<Hit> hit = hit_in_plane({sprite.position.x, sprite.position.y, z});
    if (uploaded == nullptr || !hit || !std::isfinite(z)) {
        return;
    }
    const float y = sorting_y(extras, sprite.position.y);
    const Rank rank{options_.depth == Depth::write ? hit->nearness : 0, sprite.layer,
                    options_.sort == Sort::depth ? depth_key(dot({sprite.position.x, y, z}, space_.toward_camera))
                                                 : depth_key(y, options_.sort)};
    const float radius = uploaded->radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
    if ((topmost_ && rank <= topmost_rank_) ||
        !(std::abs(hit->offset.x) <= radius && std::abs(hit->offset.y) <= radius)) {
        return;
    }
    const std::optional<Color> texel =
        texel_under(Access::data(uploaded->sheet), sprite, CropColumn::pack(extras, 0), hit->offset, now_);
    if (texel && shows(sprite, extras, *texel)) {
        topmost_ = index;
        topmost_rank_ = rank;
    }
}

} // namespace flipbook::detail
