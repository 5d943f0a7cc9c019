#pragma once

#include <flipbook/emitter.hpp>
#include <flipbook/renderer.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace flipbook {

/// A sprite in one crowd. Once the sprite is removed it is stale for good; the default is stale too.
class SpriteId {
public:
    /// The sprite's place in its crowd, which never changes. Use it to index arrays of your own.
    [[nodiscard]] std::size_t index() const { return index_; }
    bool operator==(const SpriteId&) const = default;

private:
    friend struct detail::Access;
    std::uint32_t index_ = 0;
    std::uint32_t serial_ = 0;
};

/// Positions in an OpenGL buffer of the host's: pairs of floats, x and then y.
struct HostBuffer {
    /// Its OpenGL name.
    std::uint32_t name = 0;
    /// In bytes, to the first x. A multiple of 4.
    std::size_t offset = 0;
    /// In bytes, from one x to the next. A multiple of 4, from 8 to 4,096.
    std::size_t stride = sizeof(Vec2);
};

/// Which sprites count as being in a shape.
struct FindOptions {
    /// If true, a sprite's position must be in it. Otherwise the box round the ink of its current frame need only meet
    /// it.
    bool by_position = false;
    /// Sprites below this layer, or above `highest_layer`, are passed over.
    std::int16_t lowest_layer = INT16_MIN;
    std::int16_t highest_layer = INT16_MAX;
    /// The one that the crowd is drawn with.
    YAxis y_axis = YAxis::down;
};

/// Sprites that stay in GPU memory. The GPU animates them, so a draw sends only what has changed. It gives the
/// pixels that `Renderer::draw` gives for the same sprites in the order of their indices.
///
/// Drawing and growing throw `no_context` unless the renderer's context is current.
/// A call with a stale id throws, unless it says otherwise.
class FLIPBOOK_API Crowd {
public:
    /// The crowd draws with the renderer's sheets and shaders, and keeps them alive.
    explicit Crowd(Renderer& renderer);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// Makes room for exactly so many, where growing leaves up to an eighth spare. This and `add` throw
    /// `over_limit`, and change nothing, if the driver cannot hold so many.
    void reserve(std::size_t count);
    /// The sprite takes the lowest index that is free.
    SpriteId add(const Sprite& sprite, float z = 0);
    SpriteId add(const Sprite& sprite, const SpriteExtras& extras, float z = 0);
    /// With a motion, which the GPU works out. Throws if that has a number that cannot be right. Once its lifetime is
    /// over the crowd removes the sprite by itself: see `set_history`.
    template <class = void> SpriteId add(const Sprite& sprite, const Motion& motion, float z = 0) {
        return add_moving(sprite, motion, z);
    }
    /// An emitter takes one index, and every call that changes a sprite changes the emitter's. It is never picked or
    /// found. Throws as `add_particles` does. Once it is done the crowd removes it by itself.
    template <std::same_as<Emitter> One> SpriteId add(const One& emitter, float z = 0) {
        return add_emitter(emitter, z);
    }
    /// Adds each in turn, with its extras and with that motion. Throws if the list has groups, triangles or smooth
    /// shapes: those are for `draw_with`.
    std::vector<SpriteId> add_all(const SpriteList& list, const Motion& motion = {});
    /// Leaves the sprite's z, extras and motion as they are.
    void set(SpriteId id, const Sprite& sprite);
    /// These two replace its motion too, with no regard for the old one.
    void set(SpriteId id, const Sprite& sprite, const Motion& motion);
    template <std::same_as<Emitter> One> void set(SpriteId id, const One& emitter) { set_emitter(id, emitter); }
    /// As the function of that name does, so nothing jumps.
    void change_motion(SpriteId id, const Motion& next);
    /// As `Emitter::stop`. Throws if the sprite is no emitter. A stale id is ignored.
    void stop(SpriteId id, Time now);
    /// Starts a clip of the sprite's own sheet, as `Sheet::play` does.
    void play(SpriteId id, ClipRef clip, Time start, const PlayOptions& options = {});
    /// With `set_position`, `set_scale`, `set_rotation`, `set_tint`, `set_flash`, `set_layer` and `set_visible`, this
    /// changes one field of a sprite.
    void set_playback(SpriteId id, const Playback& playback);
    void set_position(SpriteId id, Vec2 position);
    void set_scale(SpriteId id, Vec2 scale);
    void set_rotation(SpriteId id, float rotation);
    void set_tint(SpriteId id, Color tint);
    void set_flash(SpriteId id, Color flash);
    void set_layer(SpriteId id, std::int16_t layer);
    void set_visible(SpriteId id, bool visible);
    /// Changes one sprite's extras.
    void set_extras(SpriteId id, const SpriteExtras& extras);
    /// Changes one sprite's third coordinate.
    void set_z(SpriteId id, float z);
    /// A stale id is ignored.
    void remove(SpriteId id);
    /// Removes every sprite, and keeps the room.
    void clear();
    /// Removes each sprite and emitter that `is_done` at that time.
    void remove_done(Time now);
    /// How far back time can be turned with nothing lost: `default_history` at first. What has been done for longer, by
    /// both the last draw and the start of a motion or an emitter that is being added, is removed to make room for
    /// that. A draw removes nothing.
    void set_history(Time history);

    /// Copies the positions of the sprites from index `first` on. Those for a free index are ignored.
    /// Throws if they go past the highest index that was ever used.
    void set_positions(std::span<const Vec2> positions, std::size_t first = 0);
    /// The same from an array of your own structs: `count` pairs of x and y, each `stride` bytes after the last.
    void set_positions(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// The same from a buffer as it is now, within the GPU. Until those positions are set again, `get`, `pick` and the
    /// two ways to find sprites read them back, and so wait for the GPU.
    void set_positions_from(const HostBuffer& buffer, std::size_t count, std::size_t first = 0);
    /// As `set_positions`, for the scales.
    void set_scales(std::span<const Vec2> scales, std::size_t first = 0);
    void set_scales(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// As `set_positions`, for the rotations.
    void set_rotations(std::span<const float> rotations, std::size_t first = 0);
    void set_rotations(const float* rotations, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// As `set_positions`, for the tints.
    void set_tints(std::span<const Color> tints, std::size_t first = 0);
    void set_tints(const Color* tints, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// As `set_positions`, for the playbacks. Each must be for its sprite's own sheet.
    void set_playbacks(std::span<const Playback> playbacks, std::size_t first = 0);
    void set_playbacks(const Playback* playbacks, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// As `set_positions`, for the third coordinates.
    void set_z_values(const float* z, std::size_t count, std::size_t stride = sizeof(float), std::size_t first = 0);

    /// How many sprites it has.
    [[nodiscard]] std::size_t size() const;
    /// Whether the id is not stale.
    [[nodiscard]] bool contains(SpriteId id) const;
    /// A copy of the sprite, with its latest position and before any motion.
    [[nodiscard]] Sprite get(SpriteId id) const;
    /// The sprite as it is at that time, after its motion.
    [[nodiscard]] Sprite get(SpriteId id, Time now) const;
    /// The sprite's motion, or the default if it has none.
    [[nodiscard]] Motion motion(SpriteId id) const;
    /// A copy of the emitter. Throws if the sprite is none.
    [[nodiscard]] Emitter emitter(SpriteId id) const;
    /// As `Motion::is_done`, or for an emitter `Emitter::is_done`. It is true for a stale id.
    [[nodiscard]] bool is_done(SpriteId id, Time now) const;
    /// The sprite's third coordinate.
    [[nodiscard]] float z(SpriteId id) const;
    /// The sprite's extras.
    [[nodiscard]] SpriteExtras extras(SpriteId id) const;
    /// As `Sheet::events`; none if the sprite's sheet is stale.
    [[nodiscard]] Events events(SpriteId id, Time from, Time to) const;
    /// As `Renderer::pick`.
    [[nodiscard]] std::optional<SpriteId> pick(Vec2 point, Time now, Sort sort = Sort::layer);
    /// `options.z` and `.extras` must be empty.
    [[nodiscard]] std::optional<SpriteId> pick(Vec2 point, Time now, const PickOptions& options);
    /// The visible sprites in the rectangle between any two opposite corners, or on its edge, in the order of their
    /// indices. It looks at x and y alone.
    [[nodiscard]] std::vector<SpriteId> find_in_rectangle(Vec2 corner, Vec2 opposite, Time now,
                                                          const FindOptions& options = {});
    /// The same for a circle.
    [[nodiscard]] std::vector<SpriteId> find_in_circle(Vec2 center, float radius, Time now,
                                                       const FindOptions& options = {});

    /// One instanced draw, with no occlusion. `options.z` and `.extras` must be empty.
    DrawStats draw(const ViewRef& view, Time now, const DrawOptions& options = {});
    /// The same with a list's sprites sorted in among the crowd's, as if they had its highest indices. `options.z` is
    /// for those. It may have to grow, as `add` does.
    DrawStats draw_with(const SpriteList& guests, const ViewRef& view, Time now, const DrawOptions& options = {});
    /// As `Renderer::warm_up`. Call it after adding the sprites: a z, extras, multiply and screen need other shaders.
    void warm_up(const DrawOptions& options = {});
    /// The same for `draw_with`, and all that its lists can hold.
    template <std::same_as<SpriteList> List> void warm_up(const List& guests, const DrawOptions& options = {}) {
        warm_up_with(guests, options);
    }

private:
    // The overloads that lead here are templates only so that `{}` as an argument has one meaning.
    SpriteId add_moving(const Sprite& sprite, const Motion& motion, float z);
    SpriteId add_emitter(const Emitter& emitter, float z);
    void set_emitter(SpriteId id, const Emitter& emitter);
    /// If the time is given, a move since the last draw joins its trail as of then.
    [[nodiscard]] Emitter emitter_at(SpriteId id, std::optional<Time> now) const;
    void warm_up_with(const SpriteList& guests, const DrawOptions& options);

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace flipbook
