#pragma once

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

    /// Makes room, because a crowd that outgrows its room is sent again whole. This and `add` throw
    /// `over_limit`, and change nothing, if the driver cannot hold so many.
    void reserve(std::size_t count);
    /// The sprite takes the lowest index that is free.
    SpriteId add(const Sprite& sprite, float z = 0);
    SpriteId add(const Sprite& sprite, const SpriteExtras& extras, float z = 0);
    /// Adds each in turn, with its extras.
    std::vector<SpriteId> add_all(const SpriteList& list);
    /// Leaves the sprite's z and extras as they are.
    void set(SpriteId id, const Sprite& sprite);
    /// Changes one sprite's extras.
    void set_extras(SpriteId id, const SpriteExtras& extras);
    /// Changes one sprite's third coordinate.
    void set_z(SpriteId id, float z);
    /// A stale id is ignored.
    void remove(SpriteId id);
    /// Removes every sprite, and keeps the room.
    void clear();

    /// Copies the positions of the sprites from index `first` on. Those for a free index are ignored.
    /// Throws if they go past the highest index that was ever used.
    void set_positions(std::span<const Vec2> positions, std::size_t first = 0);
    /// The same from an array of your own structs: `count` pairs of x and y, each `stride` bytes after the last.
    void set_positions(const float* x_and_y, std::size_t count, std::size_t stride, std::size_t first = 0);
    /// As `set_positions`, for the third coordinates.
    void set_z_values(const float* z, std::size_t count, std::size_t stride = sizeof(float), std::size_t first = 0);

    /// How many sprites it has.
    [[nodiscard]] std::size_t size() const;
    /// Whether the id is not stale.
    [[nodiscard]] bool contains(SpriteId id) const;
    /// A copy of the sprite, with its latest position.
    [[nodiscard]] Sprite get(SpriteId id) const;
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

    /// One instanced draw, with no occlusion. `options.z` and `.extras` must be empty.
    DrawStats draw(const Mat4& view, Time now, const DrawOptions& options = {});
    /// As `Renderer::warm_up`. Call it after adding the sprites: a z, extras, multiply and screen need other shaders.
    void warm_up(const DrawOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace flipbook
