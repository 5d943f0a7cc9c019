// Asking which of a crowd's sprites are at a point, or in a shape.

#include "animation/pose.hpp"
#include "base/message.hpp"
#include "render/crowd/crowd_state.hpp"
#include "render/pick.hpp"

#include <cfloat>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>

namespace flipbook {

using namespace detail;

namespace {

/// A rectangle in the world, which may be turned.
struct TurnedBox {
    glm::dvec2 center{0};
    glm::dvec2 half_size{0};
    /// Its own x and y, of length 1.
    glm::dmat2 axes{1};

    /// How far it reaches from its centre along a direction of length 1.
    [[nodiscard]] double reach_along(const glm::dvec2& direction) const {
        return glm::dot(glm::abs(direction * axes), half_size);
    }
    [[nodiscard]] bool meets(const TurnedBox& other) const {
        const std::array directions{axes[0], axes[1], other.axes[0], other.axes[1]};
        return std::all_of(directions.begin(), directions.end(), [&](const glm::dvec2& direction) {
            return std::abs(glm::dot(other.center - center, direction)) <=
                   reach_along(direction) + other.reach_along(direction);
        });
    }
    [[nodiscard]] double distance_to(const glm::dvec2& point) const {
        return glm::length(glm::max(glm::abs((point - center) * axes) - half_size, 0.0));
    }
};

glm::dvec2 in_doubles(Vec2 pair) {
    return {pair.x, pair.y};
}

/// Round what is drawn of the sprite's frame; nothing if that is empty.
std::optional<TurnedBox> box_of_ink(const UploadedSheet& uploaded, bool is_trimmed, const Sprite& sprite,
                                    const Crop& crop, Time now) {
    const Pose pose = pose_of(Access::data(uploaded.sheet), Access::state(sprite.playback), now);
    const Picture& picture = uploaded.mip_levels[0].pictures()[pose.frame];
    const Rect ink = is_trimmed ? picture.stored : trimmed(picture).stored;
    const glm::dvec2 low = glm::max(glm::dvec2(ink.x, ink.y), glm::dvec2(crop.left, crop.top));
    const glm::dvec2 high =
        glm::min(glm::dvec2(ink.x + ink.width, ink.y + ink.height), glm::dvec2(crop.right, crop.bottom));
    if (low.x >= high.x || low.y >= high.y) {
        return std::nullopt;
    }
    const double cosine = std::cos(double{sprite.rotation});
    const double sine = std::sin(double{sprite.rotation});
    const glm::dmat2 axes(cosine, sine, -sine, cosine);
    const glm::dvec2 scale = in_doubles(sprite.scale);
    return TurnedBox{in_doubles(sprite.position) + axes * (((low + high) / 2.0 - in_doubles(pose.pivot)) * scale),
                     glm::abs((high - low) / 2.0 * scale), axes};
}

/// Those that reach into the box, in the order of their indices.
template <class State> std::span<const std::uint32_t> sprites_near(State& state, const WorldBox& box) {
    if (!state.store().unseen().empty()) {
        state.regain_sight_of(state.store().unseen().hull());
    }
    state.meet_art();
    state.store().refresh();
    return state.store().find({box});
}

/// One of those, as it is at that time. Nothing if it is an emitter, or its motion has hidden it or taken it elsewhere.
std::optional<Sprite> sprite_in(const WorldBox& box, const CrowdStore& store, std::uint32_t index, Time now) {
    const bool is_there = !store.has(index, ResidentSprite::emits) && store.sphere(index, now).touches({box});
    return is_there ? std::optional(store.get(index, now)) : std::nullopt;
}

/// The shape lies within `bounds`.
template <class State, class Meets>
std::vector<SpriteId> find_sprites(State& state, const TurnedBox& bounds, Time now, const FindOptions& options,
                                   Meets meets_shape) {
    std::vector<SpriteId> found;
    const glm::dvec2 reach = bounds.half_size + (glm::abs(bounds.center) + bounds.half_size) * relative_float_error;
    const glm::vec2 low = glm::max(bounds.center - reach, double{-FLT_MAX});
    const glm::vec2 high = glm::min(bounds.center + reach, double{FLT_MAX});
    const CrowdStore& store = state.store();
    const auto& renderer = *state.renderer;
    const WorldBox around{{low.x, low.y, -WorldBox::endless}, {high.x, high.y, WorldBox::endless}};
    for (const std::uint32_t index : sprites_near(state, around)) {
        if (const int layer = store.layer(index); layer < options.lowest_layer || layer > options.highest_layer) {
            continue;
        }
        std::optional<TurnedBox> box = TurnedBox{in_doubles(store.position(index))};
        if (store.has(index, ResidentSprite::moves) || !options.by_position) {
            const std::optional<Sprite> sprite = sprite_in(around, store, index, now);
            box = !sprite ? std::nullopt
                  : options.by_position
                      ? TurnedBox{in_doubles(sprite->position)}
                      : box_of_ink(renderer.sheets.require(sprite->sheet), !renderer.options.plain,
                                   upright_in(options.y_axis, *sprite), store.attributes(index).extras.crop, now);
        }
        if (box && meets_shape(*box)) {
            found.push_back(store.id_at(index));
        }
    }
    return found;
}

} // namespace

std::vector<SpriteId> Crowd::find_in_rectangle(Vec2 corner, Vec2 opposite, Time now, const FindOptions& options) {
    if (!std::isfinite(double{corner.x} + corner.y + opposite.x + opposite.y)) {
        fail(ErrorCode::invalid_argument, "a rectangle's corners must be finite");
    }
    const TurnedBox rectangle{(in_doubles(corner) + in_doubles(opposite)) / 2.0,
                              glm::abs(in_doubles(corner) - in_doubles(opposite)) / 2.0};
    return find_sprites(live(state_), rectangle, now, options,
                        [&](const TurnedBox& box) { return box.meets(rectangle); });
}

std::vector<SpriteId> Crowd::find_in_circle(Vec2 center, float radius, Time now, const FindOptions& options) {
    if (!std::isfinite(double{center.x} + center.y + radius) || radius < 0) {
        fail(ErrorCode::invalid_argument, "a circle's centre and radius must be finite, and its radius at least 0");
    }
    return find_sprites(live(state_), {in_doubles(center), glm::dvec2(radius)}, now, options,
                        [&](const TurnedBox& box) { return box.distance_to(in_doubles(center)) <= radius; });
}

std::optional<SpriteId> Crowd::pick(Vec2 point, Time now, Sort sort) {
    return pick(point, now, PickOptions{.sort = sort});
}

std::optional<SpriteId> Crowd::pick(Vec2 point, Time now, const PickOptions& options) {
    State& state = live(state_);
    refuse_columns(options.z, options.extras, options.motions);
    const CrowdStore& store = state.store();
    Picker picker(state.renderer->sheets, state.renderer->palettes, point, now, options);
    const std::span<const std::uint32_t> nearby = sprites_near(state, picker.bounds());
    for (auto index = nearby.rbegin(); index != nearby.rend(); ++index) {
        if (const std::optional<Sprite> sprite = sprite_in(picker.bounds(), store, *index, now)) {
            const Attributes attributes = store.attributes(*index);
            picker.offer(*index, *sprite, attributes.extras, attributes.z);
        }
    }
    const std::optional<std::size_t> topmost = picker.topmost();
    return topmost ? std::optional(store.id_at(static_cast<std::uint32_t>(*topmost))) : std::nullopt;
}

} // namespace flipbook
