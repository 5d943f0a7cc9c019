#pragma once

#include <flipbook/group.hpp>
#include <flipbook/sprite_extras.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace flipbook {

namespace detail {
struct ListNodes;
}

/// Sprites with their extras, groups and shapes. Clear it and fill it each frame: it keeps its memory.
class FLIPBOOK_API SpriteList {
public:
    SpriteList();
    /// For a world whose y points up, so that text, panels and tiles are laid out down the screen.
    explicit SpriteList(YAxis y_axis);
    SpriteList(const SpriteList& other);
    SpriteList(SpriteList&& other) noexcept;
    SpriteList& operator=(const SpriteList& other);
    SpriteList& operator=(SpriteList&& other) noexcept;
    ~SpriteList();

    /// Appends a copy.
    void add(const Sprite& sprite) {
        sprites_.push_back(sprite);
        if (!extras_.empty()) {
            extras_.emplace_back();
        }
    }
    void add(const Sprite& sprite, const SpriteExtras& extras);
    /// Appends a copy of each. From another list, it takes the extras, groups and shapes too.
    void add_all(std::span<const Sprite> sprites);
    template <std::same_as<SpriteList> List> void add_all(const List& other) { add_list(other); }
    /// Opens a group, inside any that are open. Throws `over_limit` if that makes more than `Group::deepest`.
    [[nodiscard]] GroupScope group(const Group& group);
    /// Gives every sprite from index `first` on the same `sort_y`. It is for a crowd, which holds no groups.
    void sort_as_one(std::size_t first, float y);
    /// Removes every sprite and group, and keeps the memory.
    void clear();

    /// How many sprites it has.
    [[nodiscard]] std::size_t size() const { return sprites_.size(); }
    /// They stay where they are until the next one is added. Those in a group have positions within it, so draw the
    /// list itself, and not these.
    [[nodiscard]] std::span<Sprite> sprites() { return sprites_; }
    [[nodiscard]] std::span<const Sprite> sprites() const { return sprites_; }
    /// One for each sprite, or empty while none has any.
    [[nodiscard]] std::span<const SpriteExtras> extras() const { return extras_; }
    /// The one that it was made with.
    [[nodiscard]] YAxis y_axis() const { return y_axis_; }

private:
    friend struct detail::Access;
    friend class GroupScope;
    void add_list(const SpriteList& other);
    /// Returns the copies, to be changed before anything else is added.
    std::span<Sprite> add_copies(const Sprite& sprite, std::size_t count);
    /// Those of the last sprites, likewise.
    std::span<SpriteExtras> last_extras(std::size_t count);
    detail::ListNodes& nodes();

    std::vector<Sprite> sprites_;
    std::vector<SpriteExtras> extras_;
    /// Null until it has held more than plain sprites.
    std::unique_ptr<detail::ListNodes> nodes_;
    YAxis y_axis_ = YAxis::down;
};

} // namespace flipbook
