#include "render/pick.hpp"

#include "animation/hit.hpp"
#include "animation/pose.hpp"
#include "base/message.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace flipbook::detail {

Picker::Picker(const SheetStore& sheets, const PaletteTable& palettes, Vec2 point, Time now, const PickOptions& options)
    : sheets_(sheets), palettes_(palettes), point_(point), now_(now),
      options_(options), bounds_{{point.x, point.y, -WorldBox::endless}, {point.x, point.y, WorldBox::endless}} {
    options_.sort = sort_in(options.y_axis, options.sort);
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

bool Picker::shows(const SpriteExtras& extras, Color texel, float tint_alpha) const {
    const int alpha = palettes_.swapped(extras.palette, texel).a;
    return options_.depth == Depth::test ? alpha >= 128 && tint_alpha > 0
                                         : static_cast<float>(alpha) * tint_alpha >= options_.cutout * 255 * 255;
}

std::optional<std::pair<Picker::Hit, Picker::Rank>> Picker::hit_in_front(const Place& place) const {
    const auto [x, y, z] = place.position;
    const bool is_wanted =
        place.layer >= options_.lowest_layer && place.layer <= options_.highest_layer && std::isfinite(z);
    const std::optional<Hit> hit = is_wanted ? hit_in_plane(place.position) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }
    const Rank rank{options_.depth == Depth::write ? hit->nearness : 0, place.layer,
                    options_.sort == Sort::depth ? depth_key(dot({x, place.sort_y, z}, space_.toward_camera))
                                                 : depth_key(place.sort_y, options_.sort)};
    return topmost_ && rank <= topmost_rank_ ? std::nullopt : std::optional(std::pair(*hit, rank));
}

void Picker::offer(std::size_t index, const Sprite& sprite, const SpriteExtras& extras, float z) {
    const UploadedSheet* uploaded = sheets_.find(sprite.sheet);
    const auto found =
        hit_in_front({{sprite.position.x, sprite.position.y, z}, sorting_y(extras, sprite.position.y), sprite.layer});
    if (uploaded == nullptr || !found) {
        return;
    }
    const Vec2 offset = found->first.offset;
    const float radius = uploaded->radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
    if (!(std::abs(offset.x) <= radius && std::abs(offset.y) <= radius)) {
        return;
    }
    const std::optional<Color> texel = texel_under(Access::data(uploaded->sheet), upright_in(options_.y_axis, sprite),
                                                   CropColumn::pack(extras, 0), offset, now_);
    if (texel && shows(extras, *texel, sprite.tint.a)) {
        topmost_ = index;
        topmost_rank_ = found->second;
    }
}

bool Picker::lets_through(const ListNodes& nodes, std::uint32_t group, Point point) const {
    for (; group != no_node; group = nodes.groups[group].parent) {
        const Group& own = nodes.groups[group].own;
        const Vec2 within = nodes.groups[group].to_world.inverse()(point).rounded();
        if (own.clip && !own.clip->contains(within)) {
            return false;
        }
        if (own.mask && texel_under(Access::data(sheets_.require(own.mask->sheet).sheet),
                                    upright_in(options_.y_axis, *own.mask), {}, within - own.mask->position, now_)
                                .value_or(transparent)
                                .a < 128) {
            return false;
        }
    }
    return true;
}

std::optional<Color> Picker::texel_of_figure(const Sprite& sprite, const Figure& figure,
                                             std::span<const Segment> segments, Point point) const {
    const std::optional<Vec2> uv =
        uv_in_figure(figure, segments, Affine::of(sprite.position, sprite.scale, sprite.rotation).inverse()(point));
    const SheetData& sheet = Access::data(sheets_.require(sprite.sheet).sheet);
    const Pose pose = pose_of(sheet, Access::state(sprite.playback), now_);
    if (!uv || !is_finite(*uv) || pose.missing || !is_visible(sprite)) {
        return std::nullopt;
    }
    const Picture& picture = sheet.pictures[pose.frame];
    const auto texel = [](float share, int length) {
        return std::min(static_cast<int>(std::clamp(share, 0.0F, 1.0F) * static_cast<float>(length)), length - 1);
    };
    return picture.at(texel(uv->x, picture.size.width), texel(uv->y, picture.size.height));
}

void Picker::offer_node(const ArrangedList& list, const SpriteRun& run, std::uint32_t index) {
    const ListNodes& nodes = *list.nodes;
    const Sprite& sprite = list.sprites[index];
    const SpriteExtras& extras = extras_at(list.extras, index);
    const GroupNode* const group = run.group != no_node ? &nodes.groups[run.group] : nullptr;
    const GroupNode* const root = group != nullptr ? &nodes.groups[group->root] : nullptr;
    const Vec2 anchor = root != nullptr ? root->own.position : sprite.position;
    const auto found = hit_in_front({{anchor.x, anchor.y, list.z.empty() ? 0 : list.z[index]},
                                     root != nullptr ? root->sorting_point().y : sorting_y(extras, anchor.y),
                                     root != nullptr ? root->own.layer : sprite.layer});
    const UploadedSheet* const uploaded = sheets_.find(sprite.sheet);
    if (!found || uploaded == nullptr) {
        return;
    }
    const Point in_world = Point(anchor) + found->first.offset;
    const Point point = group != nullptr ? group->sprites_to_world().inverse()(in_world) : in_world;
    const std::optional<Color> texel =
        run.first_figure != no_node
            ? texel_of_figure(sprite, nodes.figures[run.first_figure + index - run.first], nodes.segments, point)
            : texel_under(Access::data(uploaded->sheet), upright_in(options_.y_axis, sprite),
                          CropColumn::pack(extras, 0), (point - sprite.position).rounded(), now_);
    if (texel && shows(extras, *texel, static_cast<float>(sprite.tint.a) * (group != nullptr ? group->opacity : 1)) &&
        lets_through(nodes, run.group, in_world)) {
        topmost_ = list.source_of(index);
        topmost_rank_ = found->second;
    }
}

void Picker::offer_all(const ArrangedList& list) {
    const SpriteExtras none;
    const SpriteRun all_plain;
    for (std::size_t place = std::max<std::size_t>(list.runs.size(), 1); place-- > 0;) {
        const SpriteRun& run = list.runs.empty() ? all_plain : list.runs[place];
        for (std::uint32_t index = list.is_sound(run.group, sheets_, now_) ? list.end_of(place) : 0;
             index-- > run.first;) {
            if (run.group != no_node || run.first_figure != no_node) {
                offer_node(list, run, index);
            } else {
                offer(index, list.sprites[index], list.extras.empty() ? none : list.extras[index],
                      list.z.empty() ? 0 : list.z[index]);
            }
        }
    }
}

} // namespace flipbook::detail
